// Lists what a rollback has not restored to its state before the first attempt, whoever changed it.
import fs from "node:fs";
import { join, resolve } from "node:path";
import { showPath } from "../locate.ts";
import { type Difference, differencesOf, isOfFolder } from "./differences.ts";
import { changedKeys } from "./gaps.ts";
import type { Snapshot } from "./snapshot.ts";

// We compare ignored files only by timestamp, so the `restored` ones must be left out by name.
export function leftoversOf(start: Snapshot, now: Snapshot, restored: Difference[], root: string) {
  const files = differencesOf(start, now).filter((difference) => !isOfFolder(difference));
  const ignored = new Set(changedKeys(start.ignored, now.ignored));
  for (const name of now.ignored.keys()) {
    if (!name.endsWith("/") || ignored.has(name)) continue;
    if (hasChangedSince(join(now.top, name), start.takenAt)) ignored.add(name);
  }
  const restoredPaths = new Set(restored.map(({ path }) => path));
  const ignoredNames = [...ignored].flatMap((name) => {
    const path = resolve(now.top, name);
    return restoredPaths.has(path) ? [] : showPath(root, path) + (name.endsWith("/") ? "/" : "");
  });
  const ofGit = changedKeys(start.gitState, now.gitState).map((name) => `git's ${name}`);
  return [...files.map(({ path }) => showPath(root, path)), ...ignoredNames, ...ofGit];
}

// A build can overwrite dist/app.js, and the folder dist/ itself still looks unchanged.
function hasChangedSince(path: string, time: number): boolean {
  try {
    const stats = fs.lstatSync(path);
    if (stats.ctimeMs > time) return true;
    const children = stats.isDirectory() ? fs.readdirSync(path) : [];
    return children.some((name) => hasChangedSince(join(path, name), time));
  } catch {
    return false; // We are not allowed to read this path.
  }
}
