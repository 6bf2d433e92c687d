// Finds the log that --show names, and prints its page, or saves it if stdout is a terminal.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { expectHeader, readLog, sessionsIn } from "../memory/index.ts";
import type { Settings } from "../settings/index.ts";
import { EXIT_CODES, UsageError } from "../turn/index.ts";
import { withoutKeys } from "../wire/index.ts";
import { pageOf } from "./page.ts";
import type { Log } from "./turns.ts";

export async function showSession(settings: Settings): Promise<never> {
  function load(path: string): Log {
    const { workspace } = withoutKeys(expectHeader(path), settings.keys);
    const warnings: string[] = [];
    // An older release did not mask the keys when it wrote its log.
    const events = withoutKeys([...readLog(path, (text) => warnings.push(text))], settings.keys);
    return { id: basename(path, ".jsonl"), folder: dirname(path), workspace, events, warnings };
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
    // If the write fails, the terminal's handler for that error ends the program.
    await new Promise((resolve) => process.stdout.write(page, (error) => error || resolve(page)));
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
  throw new UsageError(`${show} is neither a file nor a session in ${folder}. See /sessions.`);
}
