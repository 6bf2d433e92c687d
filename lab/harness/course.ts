// Where the course's parts are, and what the lab's commands share in reading their arguments.
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(fileURLToPath(import.meta.url), "../../..");
export const SAMPLE = join(ROOT, "lab/sample");
export const DAYS = [1, 2, 3, 4, 5];
export const EXTRAS = ["native", "mcp", "subagents", "attempts", "rewrite", "images", "notes"];
export const MCP_SERVER = join(ROOT, "lab/demo/tickets-server.js");

// Node's arguments for running TypeScript from any folder.
export const TSX = ["--import", import.meta.resolve("tsx")];

// npm runs a script in the package's folder, and says in INIT_CWD where the person was.
export const CALLER = process.env.INIT_CWD ?? process.cwd();

export function dayFolder(day: number, root = ROOT): string {
  return join(root, `day${day}`);
}

// The last day's file is index.ts, so that its folder also works as an agent.
export function oneFileOf(day: number, root = ROOT): string {
  return join(root, "lab/from-scratch", day === 5 ? "index.ts" : `day${day}.ts`);
}

export function listFiles(folder: string): string[] {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((file) => relative(folder, join(file.parentPath, file.name))).sort();
}

// The copy is a git repository, as most projects are.
export function copySample(folder: string): void {
  cpSync(SAMPLE, folder, { recursive: true });
  const options = { cwd: folder, env: bareEnvironment() };
  spawnSync("git", ["init"], options);
  spawnSync("git", ["add", "."], options);
}

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [name, content] of Object.entries(files)) {
    const path = resolve(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

export function scratchFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), "tagloop-")));
}

// Enough to run programs, and none of the person's own settings or keys.
export function bareEnvironment(): Record<string, string | undefined> {
  const { PATH, TMPDIR, LANG, TERM, NO_COLOR } = process.env;
  return { PATH, TMPDIR, LANG, TERM, NO_COLOR, npm_config_update_notifier: "false" };
}

export function readDay(argument: string | undefined, usage: string): number {
  const day = Number(argument?.replace(/^day|\/$/g, ""));
  return DAYS.includes(day) ? day : refuse(`Give a day from 1 to 5: ${usage}`);
}

export function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}
