// Detects git commands that discard uncommitted work, or overwrite or delete a remote branch.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Invocation } from "./invocations.ts";
import { type Options, readOptions } from "./options.ts";

type Call = Options & { args: string[]; isPath: (word: string) => boolean; isForMany: boolean };

const GLOBAL_OPTIONS_WITH_VALUE = ["-C", "-c", "--git-dir", "--work-tree", "--namespace"];
const OPTIONS_WITH_VALUE = ["-b", "-B", "--orphan", "-e", "-o", "-s", "--exclude"];
// This matches a.js, src/, ./a, *.md, :/ and $FILE, but not main, fix/login or v1.2.
const LOOKS_LIKE_PATH = /\.[a-z]\w*$|\/$|^[.:]|[*?[$]/i;

const forces = (call: Call) => call.has("-f", "--force");
const abandons = (call: Call) => call.has("--abort", "--skip");

// biome-ignore format: the table has one row a line.
const DISCARDS_WORK: Record<string, (call: Call) => boolean> = {
  restore: (call) => call.has("-W", "--worktree") || !call.has("-S", "--staged"),
  checkout: (call) => forces(call) || checksOutFiles(call),
  switch: (call) => forces(call) || call.has("--discard-changes"),
  reset: (call) => call.has("--hard", "--merge"),
  clean: (call) => !call.has("-n", "--dry-run"),
  stash: (call) => ["drop", "clear"].includes(call.operands[0]),
  rm: (call) => forces(call) && !call.has("--cached"),
  apply: (call) => call.has("-R", "--reverse") && !call.has("--check", "--cached"),
  "read-tree": (call) => call.has("-u"),
  "checkout-index": forces,
  mv: forces,
  worktree: forces,
  submodule: forces,
  merge: abandons,
  rebase: abandons,
  revert: abandons,
  "cherry-pick": abandons,
  am: abandons,
};

export function readGitCall(words: string[]) {
  const at = words.findIndex((word, i) => {
    return !word.startsWith("-") && !GLOBAL_OPTIONS_WITH_VALUE.includes(words[i - 1]);
  });
  const before = at < 0 ? words : words.slice(0, at);
  return {
    subcommand: words[at] ?? "",
    args: at < 0 ? [] : words.slice(at + 1),
    folders: before.filter((_, i) => before[i - 1] === "-C"),
    settings: before.filter((_, i) => before[i - 1] === "-c"),
  };
}

// Returns why the command is risky, if it is. `folders` are the folders in which it may run.
export function gitRisk(git: Invocation, folders: string[]): string | undefined {
  const { subcommand, args, settings, folders: ownFolders } = readGitCall(git.args);
  if (settings.some((setting) => /^alias\./i.test(setting))) return "it defines a git alias";
  const isPath = (word: string) =>
    LOOKS_LIKE_PATH.test(word) ||
    folders.some((folder) => existsSync(resolve(folder, ...ownFolders, word)));
  const call = { ...readOptions(args, OPTIONS_WITH_VALUE), args, isPath, isForMany: git.isForMany };
  if (subcommand === "push" && overwritesRemote(call)) return "it discards a remote's refs";
  const discards = Object.hasOwn(DISCARDS_WORK, subcommand) && DISCARDS_WORK[subcommand](call);
  if (discards) return "it throws uncommitted work away";
}

// `git checkout NAME` switches to a branch, or else overwrites the file of that name.
function checksOutFiles({ has, args, operands, isPath, isForMany }: Call): boolean {
  if (has("-p", "--patch", "--ours", "--theirs", "--pathspec-from-file")) return true;
  if (args.includes("-b") || args.includes("-B")) return false;
  if (isForMany || operands.length > 1 || args.slice(0, -1).includes("--")) return true;
  return operands.some(isPath);
}

function overwritesRemote({ has, operands }: Call): boolean {
  if (has("-f", "--force-with-lease", "-d", "--delete", "--mirror", "--prune")) return true;
  return operands.some((refspec) => /^[+:]/.test(refspec));
}

// Returns a map from each git alias to the shell command that it runs.
export function readAliases(folder: string): Map<string, string> {
  const args = ["config", "--null", "--get-regexp", "^alias\\."];
  const { stdout } = spawnSync("git", args, { cwd: folder, encoding: "utf8" });
  const aliases = new Map<string, string>();
  for (const [, name, value] of (stdout ?? "").matchAll(/alias\.([^\n]+)\n([^\0]*)\0/g)) {
    aliases.set(name, value.startsWith("!") ? value.slice(1) : `git ${value}`);
  }
  return aliases;
}
