// Makes one PATH for the programs that we run outside the sandbox, and another for those inside.
import fs from "node:fs";
import { isAbsolute, join } from "node:path";
import type { Settings } from "../../settings/index.ts";
import { isInAny } from "./mounts.ts";

// A folder that contains one of these is a Python environment, so all of it must stay visible.
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

// A path is trusted if no command in the sandbox can write there.
export function isTrusted(path: string, { root, sandbox }: Settings): boolean {
  return isAbsolute(path) && !isInAny([root, ...(sandbox?.writable ?? [])], path);
}

// We run bash and git outside the sandbox. With node_modules/.bin on our PATH, a command could put
// its own `git` there, and we would run it.
export function trustedPath(settings: Settings): string {
  const folders = settings.sandbox?.userPath.split(":") ?? [];
  return folders.filter((folder) => isTrusted(folder, settings)).join(":");
}

// `programs` are the folders that must stay visible, so that the programs on PATH still work.
export function pathInside(settings: Settings): { innerPath: string; programs: string[] } {
  const folders = settings.sandbox?.userPath.split(":") ?? [];
  const trusted = folders.filter((folder) => isTrusted(folder, settings) && fs.existsSync(folder));
  // A version manager may keep Node in a hidden folder, behind a link, with npm in ../lib.
  const realOf = (folder: string) => (trusted.includes(folder) ? fs.realpathSync(folder) : folder);
  const inner = new Set(folders.flatMap((folder) => [folder, realOf(folder)]));
  const programs = trusted.map(realOf).flatMap((folder) => {
    const isEnvironment = ENVIRONMENT_MARKS.some((name) => fs.existsSync(join(folder, "..", name)));
    return [folder, join(folder, isEnvironment ? ".." : "../lib")];
  });
  return { innerPath: [...inner].join(":"), programs };
}
