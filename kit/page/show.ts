// Finds the log that --show names, and prints its page, or saves it if stdout is a terminal.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { expectHeader, readLog, sessionsIn } from "../memory/index.ts";
import type { Settings } from "../settings/index.ts";
import { EXIT_CODES, UsageError } from "../turn/index.ts";
import { mask } from "../wire/index.ts";
import { type Log, pageOf } from "./page.ts";

export async function showSession(settings: Settings): Promise<never> {
  const keys = [settings.secret, ...settings.otherKeys].map((key) =>
    JSON.stringify(key).slice(1, -1),
  );
  const withoutKeys = <T>(record: T): T => JSON.parse(keys.reduce(mask, JSON.stringify(record)));

  function load(path: string): Log {
    const { workspace } = withoutKeys(expectHeader(path));
    const warnings: string[] = [];
    const events = [...readLog(path, (text) => warnings.push(text))].map(withoutKeys);
    return { id: basename(path, ".jsonl"), workspace, events, warnings };
  }

  const found = findLog(settings);
  const log = load(found);
  const ids = log.events.flatMap((event) => (event.type === "subagent" && event.session) || []);
  const paths = [...new Set(ids)].map((id) => join(dirname(found), `${basename(id)}.jsonl`));
  const page = pageOf(log, paths.filter(fs.existsSync).map(load));
  if (process.stdout.isTTY) {
    const path = join(settings.home, "pages", `${log.id}.html`);
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    fs.writeFileSync(path, page, { mode: 0o600 });
    console.log(`Open this in a browser: ${path}`);
  } else {
    await new Promise((resolve) => process.stdout.write(page, resolve));
  }
  process.exit(EXIT_CODES.done);
}

function findLog({ show, home, root }: Settings): string {
  const folder = join(home, "sessions");
  const id = show === "last" ? sessionsIn(folder, root).at(0)?.id : show;
  if (!id) throw new UsageError(`There is no session in ${root} yet. Give --show an id or a path.`);
  const isFile = (path: string) => fs.statSync(path, { throwIfNoEntry: false })?.isFile();
  const path = [join(folder, `${id}.jsonl`), id].find(isFile);
  if (path) return path;
  throw new UsageError(`${show} is no file, and no session in ${folder}. /sessions lists them.`);
}
