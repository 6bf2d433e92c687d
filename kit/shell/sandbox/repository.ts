// Finds which parts of .git a commit must write, and which must be read-only (hooks, config).
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { git } from "../../files/index.ts";
import { isInside } from "../../guard/index.ts";

const PLACES = ["--show-toplevel", "--git-dir", "--git-common-dir", "--git-path", "hooks"];
const SETTINGS = ["config", "config.worktree", "commondir", "gitdir", "hooks", "modules"];

// `mustNotAppear` does not exist, so we cannot make it read-only. We delete it after each command.
export function findParts(root: string) {
  const { status, stdout } = git(root, ["rev-parse", ...PLACES]);
  if (status !== 0) {
    const readOnly = SETTINGS.map((name) => join(root, ".git", name)); // Another user may own it.
    return { visible: [], writable: [], readOnly };
  }
  const lines = stdout.toString().split("\n");
  const [top, own, shared, hooks] = lines.map((path) => resolve(root, path));
  const isWorktree = isLinkedWorktree(top, own, shared);
  const writable = isWorktree ? [shared] : [];
  for (const folder of [hooks, join(shared, "hooks")]) {
    if ([root, ...writable].some((place) => isInside(place, folder))) {
      fs.mkdirSync(folder, { recursive: true });
    }
  }

  const readOnly = [own, shared].flatMap((folder) => SETTINGS.map((name) => join(folder, name)));
  readOnly.push(hooks, join(shared, "worktrees"));
  if (own !== join(top, ".git")) readOnly.push(join(top, ".git")); // This .git is a pointer file.
  if (isWorktree) writable.push(own);
  // A new commondir file would make git load its settings and hooks from another folder.
  const commondir = join(shared, "commondir");
  const mustNotAppear = fs.existsSync(commondir) ? undefined : commondir;
  return { visible: [top, shared], writable, readOnly, mustNotAppear };
}

// A .git file can point to any repository, so we check that the repository points back to it.
function isLinkedWorktree(top: string, own: string, shared: string): boolean {
  const backLink = join(own, "gitdir");
  if (dirname(own) !== join(shared, "worktrees") || !fs.existsSync(backLink)) return false;
  return resolve(own, fs.readFileSync(backLink, "utf8").trim()) === join(top, ".git");
}
