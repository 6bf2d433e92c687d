// Describes what /undo and a rollback do not restore, such as git's index and ignored files.
import fs from "node:fs";
import { join, resolve } from "node:path";
import { type FileChange, nameSome } from "../../turn/index.ts";
import { showPath } from "../locate.ts";
import { type Difference, differencesOf, isOfFolder } from "./differences.ts";
import { INDEX, STASH } from "./git-state.ts";
import type { Snapshot } from "./snapshot.ts";

const STASH_CURE = "`git stash store ID` puts an entry back";

// A gap describes one such change. It completes the sentence "Not undone: …".
export function gapsBetween(old: Snapshot, now: Snapshot): string[] {
  const ofGit = changedKeys(old.gitState, now.gitState).map((name) => {
    if (name === INDEX) return "what is staged in git's index";
    const was = old.gitState.get(name)?.trim().replaceAll("\n", " ") || "not there";
    if (name === STASH) return `git's stash, which was ${was}. ${STASH_CURE}`;
    return `git's ${name}, which was ${was}`;
  });
  const changed = changedKeys(old.ignored, now.ignored).filter((name) => !now.entries.has(name));
  const gaps = [...ofGit, ...changed.map((name) => `${name}, which git ignores`)];
  const ignored = new Set([...old.ignored.keys(), ...now.ignored.keys()]);
  const folders = [...ignored].filter((name) => name.endsWith("/") || name.endsWith("/.git"));
  if (folders.length === 0) return gaps;
  return [...gaps, `any change inside these folders, which are not tracked: ${nameSome(folders)}`];
}

// Returns undefined if neither git's HEAD nor its stash has changed.
export function headAndStashChanges(old: Snapshot, now: Snapshot): FileChange[] | undefined {
  // HEAD moves when it names another branch, and also when its branch gets another commit.
  function headOf({ gitState }: Snapshot): string {
    const head = gitState.get("HEAD") ?? "";
    return `${head} ${gitState.get(head) ?? ""}`.trim();
  }
  const changes = [
    { path: "HEAD", before: headOf(old), after: headOf(now) },
    { path: STASH, before: old.gitState.get(STASH), after: now.gitState.get(STASH) },
  ].filter(({ before, after }) => before !== after);
  return changes.length > 0 ? changes : undefined;
}

// Names the paths that either snapshot could not read. Returns undefined if there are none.
export function blindSpotOf(old: Snapshot, now: Snapshot): string | undefined {
  const names = [...new Set([...old.unreadable, ...now.unreadable])];
  if (names.length > 0) return `these are unreadable, or their names not UTF-8: ${nameSome(names)}`;
}

// Lists what differs after a rollback from the state before the first attempt, whoever changed it.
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

function changedKeys(old: Map<string, string>, now: Map<string, string>): string[] {
  const keys = new Set([...old.keys(), ...now.keys()]);
  return [...keys].filter((key) => old.get(key) !== now.get(key));
}
