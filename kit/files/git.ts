// Runs git so that it only reads: it takes no lock, and runs no program that a repository names.
import { execFile, spawnSync } from "node:child_process";
import { walk } from "./walk.ts";

export const SAFE_SETTINGS = ["-c", "core.fsmonitor=false", "-c", "protocol.allow=never"];
const TIMEOUT_MS = 30_000;

// The status is null if git is missing or took too long.
export function git(cwd: string, args: string[], input?: string) {
  const options = { ...optionsIn(cwd), input };
  const { status, stdout, stderr } = spawnSync("git", [...SAFE_SETTINGS, ...args], options);
  return { status, stdout: stdout ?? Buffer.of(), stderr };
}

// Returns git's output, or undefined if git fails.
export function gitInBackground(cwd: string, args: string[], input = "") {
  return new Promise<string | undefined>((resolve) => {
    const child = execFile("git", [...SAFE_SETTINGS, ...args], optionsIn(cwd), (error, stdout) => {
      resolve(error ? undefined : stdout);
    });
    child.stdin?.on("error", () => {}); // git may exit without reading its input.
    child.stdin?.end(input);
  });
}

export function optionsIn(cwd: string) {
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", LANGUAGE: "en" };
  return { cwd, env, maxBuffer: Infinity, timeout: TIMEOUT_MS };
}

// Returns the root of the repository that contains the folder, or undefined if there is none.
export function findRepository(folder: string): string | undefined {
  const { status, stdout } = git(folder, ["rev-parse", "--show-toplevel"]);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

// We pass on git's own message, because it often includes the fix, as for "dubious ownership".
export function whyNoRepository(folder: string): string {
  const { status, stderr } = git(folder, ["rev-parse", "--show-toplevel"]);
  if (status === null) return "git is missing, or did not answer";
  if (status === 0) return "git ignores this folder";
  const words = String(stderr)
    .replace(/^fatal: /, "")
    .replace(/\s+/g, " ")
    .trim();
  const isAbsent = words.startsWith("not a git repository (or any");
  return isAbsent ? "this is not a git repository" : `git says: ${words}`;
}

export function isIgnored(folder: string): boolean {
  return git(folder, ["check-ignore", "--quiet", "."]).status === 0;
}

export function ignoredAmong(cwd: string, names: string[]): Set<string> {
  if (names.length === 0) return new Set();
  const input = names.map((name) => `./${name}\0`).join(""); // "./" turns off pathspec magic.
  const { stdout } = git(cwd, ["check-ignore", "--no-index", "--stdin", "-z"], input);
  const ignored = stdout.toString().split("\0").slice(0, -1);
  return new Set(ignored.map((name) => name.slice("./".length)));
}

// git prints the untracked files first, as "? NAME", then the tracked: "H 100644 ID 0<tab>NAME".
export const LIST_FILES = ["ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard"];
const SUBMODULE = /^\S 160000 .*[^/]$/s;

export function nameIn(line: string): string {
  return line.slice(line.startsWith("?") ? 2 : line.indexOf("\t") + 1);
}

// A submodule or another nested repository is one name here, which ends in "/".
function listOneRepository(folder: string): string[] | undefined {
  const { status, stdout } = git(folder, LIST_FILES);
  if (status !== 0) return undefined;
  const lines = stdout.toString().split("\0").filter(Boolean);
  const names = lines.map((line) => (SUBMODULE.test(line) ? `${nameIn(line)}/` : nameIn(line)));
  return [...new Set(names)]; // git lists a file with a merge conflict several times.
}

// Lists the files below a folder that git does not ignore, including those of nested repositories.
// Returns undefined outside a repository.
export function listWithGit(folder: string): string[] | undefined {
  return listOneRepository(folder)?.flatMap((name) => {
    // If a nested repository has lost its .git, git lists only "./" in it, so we walk the folder.
    if (name === "./") return walk(folder, folder, Infinity).names;
    if (!name.endsWith("/")) return name;
    return (listWithGit(`${folder}/${name}`) ?? []).map((inner) => name + inner);
  });
}

// Lists the ignored paths. A fully ignored folder, such as node_modules/, is one entry.
export function listIgnored(folder: string): string[] {
  const args = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  const names = git(folder, args).stdout.toString().split("\0").filter(Boolean);
  for (const name of listOneRepository(folder) ?? []) {
    if (name === "./" || !name.endsWith("/")) continue;
    names.push(...listIgnored(`${folder}/${name}`).map((inner) => name + inner));
  }
  return names;
}
