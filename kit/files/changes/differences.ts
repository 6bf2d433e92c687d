// Works out what has changed between two snapshots of a repository.
import { resolve } from "node:path";
import { stampOf } from "../identity.ts";
import type { Snapshot } from "./snapshot.ts";
import { isFolder, isSameVersion, type Version } from "./store.ts";

// `before` is undefined for a new file, and `after` for a deleted one. `path` never ends in "/".
// `diff` is set only if a file tool has already computed it.
// `isShared` means that somebody else changed the file between two of the turn's changes.
export type Difference = {
  path: string;
  before?: Version;
  after?: Version;
  diff?: string;
  isShared?: boolean;
};

const NOT_IN_SIGHT = "it was ignored until this turn, or may have come from such a place";

export function differencesOf(old: Snapshot, now: Snapshot): Difference[] {
  const { top } = now;
  const differences: Difference[] = [];
  for (const [name, { version: before }] of old.entries) {
    const after = now.entries.get(name)?.version;
    if (!isSameVersion(before, after))
      differences.push({ path: resolve(top, name), before, after });
  }

  // A file that only the new snapshot lists may be an old file that git ignored until now. It must
  // not count as created, because /undo would then delete the only copy.
  const hidden = new Set([...old.ignored.keys(), ...old.unreadable]);
  const isGone = (name: string) => !now.ignored.has(name) && !now.entries.has(name);
  const anIgnoredFileWent = [...old.ignored.keys()].some(
    (name) => !name.endsWith("/") && isGone(name),
  );
  let knownInodes: Set<number> | undefined;
  for (const [name, { stats, version: after }] of now.entries) {
    if (old.entries.has(name)) continue;
    const wasHidden = isUnder(hidden, name);
    const isUntouched = old.ignored.get(name) === stampOf(stats) || stats.ctimeMs < old.takenAt;
    if (wasHidden && (isUntouched || isFolder(stats.mode))) continue;
    knownInodes ??= new Set([...old.entries.values()].map(({ stats }) => stats.ino));
    // A file that was moved out of an ignored place and then edited can look newly created.
    const mayBeOld = anIgnoredFileWent || (stats.birthtimeMs || stats.ctimeMs) < old.takenAt;
    const wasMovedIn = mayBeOld && !isFolder(stats.mode) && !knownInodes.has(stats.ino);
    const unknown = { id: "unknown", mode: stats.mode, noCopy: NOT_IN_SIGHT };
    const before = wasHidden || wasMovedIn ? unknown : undefined;
    differences.push({ path: resolve(top, name), before, after });
  }
  return differences.sort((a, b) => (a.path < b.path ? -1 : 1));
}

export function isOfFolder({ before, after }: Difference): boolean {
  return isFolder((before ?? after)?.mode);
}

// Returns true if `names` contains this name or one of its parent folders.
function isUnder(names: Set<string>, name: string): boolean {
  const folders = [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index + 1));
  return [...folders, name].some((place) => names.has(place));
}
