// Computes a fingerprint of each file that --protect covers: a string that changes with the file.
import fs from "node:fs";
import { join, relative, resolve } from "node:path";
import { isInside } from "../guard/index.ts";
import { isGlob, splitGlob } from "./glob.ts";
import { statOf, versionOf } from "./identity.ts";
import { walk } from "./walk.ts";

export const MAX_PROTECTED_FILES = 200_000;
const HASHED_BYTES = 32 * 1024 * 1024;
export const UNREADABLE = "unreadable";
// Tests write to these caches, and even `git status` writes to .git, so they are not protected.
const NEVER_WATCHED = [".git", "__pycache__", ".pytest_cache"];

// We do not use git's list of files, because the model could hide a file with .gitignore.
export function takeFingerprints(root: string, patterns: string[]): Map<string, string> {
  const found = new Map<string, string>();
  const followed = new Set<string>();

  // A symlink to a folder is followed only once, because symlinks can form a cycle.
  function addFolder(folder: string, skipped: string[], isWanted: (path: string) => boolean) {
    if (!statOf(folder)?.isDirectory() || followed.has(fs.realpathSync(folder))) return;
    followed.add(fs.realpathSync(folder));
    const { names, unread } = walk(folder, folder, MAX_PROTECTED_FILES, skipped);
    for (const name of unread) found.set(resolve(folder, name), UNREADABLE);
    for (const path of names.map((name) => join(folder, name))) {
      if (isWanted(path)) found.set(path, fingerprintOf(path) ?? UNREADABLE);
      addFolder(path, skipped, isWanted);
    }
  }

  for (const pattern of patterns) {
    followed.clear();
    const path = resolve(root, pattern);
    const own = fingerprintOf(path);
    if (statOf(path)?.isDirectory()) addFolder(path, NEVER_WATCHED, () => true);
    else if (own) found.set(path, own);
    else if (isGlob(pattern)) {
      const folder = resolve(root, splitGlob(pattern).folder);
      addFolder(folder, [...NEVER_WATCHED, "node_modules"], coverOf(root, pattern));
    }
  }
  return found;
}

// Returns a function that tests whether a path is covered by the pattern.
export function coverOf(root: string, pattern: string): (path: string) => boolean {
  const glob = isGlob(pattern) ? splitGlob(pattern) : undefined;
  return (path) => {
    if (isInside(resolve(root, pattern), path)) return true;
    return glob?.matches(relative(resolve(root, glob.folder), path)) ?? false;
  };
}

// A link counts as changed if it points elsewhere, or if the file that it points to has changed.
export function fingerprintOf(path: string): string | undefined {
  const own = statOf(path, fs.lstatSync);
  if (!own) return undefined;
  try {
    const target = own.isSymbolicLink() ? fs.readlinkSync(path) : "";
    const stats = statOf(path);
    if (!stats?.isFile()) return `other ${target}`;
    const isExecutable = (stats.mode & fs.constants.S_IXUSR) !== 0;
    return `${versionOf(path, HASHED_BYTES)} ${isExecutable} ${target}`;
  } catch {
    return UNREADABLE;
  }
}
