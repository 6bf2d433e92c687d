// Finds the parts of a repository that a commit must write, and those that make git run a program.
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { git } from "../../files/index.ts";
import { isInside } from "../../guard/index.ts";

// `mustNotAppear` does not exist, and so cannot be made read-only.
export type Repository = {
  visible: string[];
  writable: string[];
  readOnly: string[];
  mustNotAppear?: string;
};

const PLACES = ["--show-toplevel", "--git-dir", "--git-common-dir", "--git-path", "hooks"];
const SETTINGS = ["config", "config.worktree", "commondir", "gitdir", "hooks", "modules"];

export function findParts(root: string): Repository {
  const { status, stdout } = git(root, ["rev-parse", ...PLACES]);
  if (status !== 0) {
    const readOnly = SETTINGS.map((name) => join(root, ".git", name)); // It may be another user's.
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
  if (own !== join(top, ".git")) readOnly.push(join(top, ".git")); // This file names the folder.
  if (isWorktree) writable.push(own);
  // A commondir file would send git to another folder for its settings and hooks.
  const commondir = join(shared, "commondir");
  const mustNotAppear = fs.existsSync(commondir) ? undefined : commondir;
  return { visible: [top, shared], writable, readOnly, mustNotAppear };
}

// Any .git file can name another repository, so that repository must name this worktree too.
function isLinkedWorktree(top: string, own: string, shared: string): boolean {
  const backLink = join(own, "gitdir");
  if (dirname(own) !== join(shared, "worktrees") || !fs.existsSync(backLink)) return false;
  return resolve(own, fs.readFileSync(backLink, "utf8").trim()) === join(top, ".git");
}
