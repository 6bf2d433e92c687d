// The folder that the agent works in, and the one door through which tools reach a path.
import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { walk } from "./files/walk.ts";
import { UsageError } from "./flags.ts";
import { isInside, pathLevel } from "./guard/paths.ts";
import type { Permit } from "./guard/permit.ts";

export type Workspace = { root: string; permit: Permit };

const LISTED_FILES = 40;

export function findRoot(folder: string): string {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(folder);
  throw new UsageError(`--cwd must be a folder, and ${folder} is not one.`);
}

export function expand(root: string, path: string): string {
  return resolve(root, path.replace(/^~(?=\/|$)/, homedir));
}

// Tools judge and use the real path, because a name inside the workspace can be a link out of it.
export function locate(root: string, path: string): { real: string; shown: string } {
  const real = followLinks(expand(root, path));
  return { real, shown: isInside(root, real) ? relative(root, real) || "." : real };
}

export async function permitRead({ root, permit }: Workspace, path: string, signal: AbortSignal) {
  const { real, shown } = locate(root, path);
  await permit({ ...pathLevel(root, path, real, "read"), verb: "Read", subject: shown }, signal);
  if (!existsSync(real)) throw new Error(`There is no such file. ${someFiles(root)}`);
  return real;
}

// A model that guessed a name will guess again, unless it is shown the real ones.
export function someFiles(root: string, folder = root): string {
  const names: string[] = [];
  for (const file of walk(root, folder)) {
    if (names.push(relative(root, file)) > LISTED_FILES) return "search can list the files.";
  }
  return `The files are: ${names.join(", ") || "(none)"}`;
}

// Like realpath, but the file need not exist yet, and neither need the target of a link.
function followLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  const file = join(followLinks(dirname(path)), basename(path));
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(dirname(file), readlinkSync(file))) : file;
}
