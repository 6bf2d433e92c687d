// Works out what has changed between two looks at a repository.
import { join } from "node:path";
import { isSameVersion, type Stats, type Version } from "./store.ts";

export type Entries = Map<string, { stats: Stats; version: Version }>;

// `entries` is how the files stand now. `replaced` has the old entry of each file whose stamp has
// changed or that has gone, and `added` those that are new to us. `since` is the last look's time.
type Update = { entries: Entries; replaced: Entries; added: Set<string>; since: number };

// A version is undefined where there was no file.
export type Difference = {
  path: string;
  before?: Version;
  after?: Version;
  isInMovedFolder?: boolean;
};

export function differencesOf(top: string, update: Update): Difference[] {
  const differences = [...changesToKnownFiles(top, update), ...arrivals(top, update)];
  return differences.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function changesToKnownFiles(top: string, { entries, replaced }: Update): Difference[] {
  const touched = [...replaced].map(([name, { version }]) => {
    return { path: join(top, name), before: version, after: entries.get(name)?.version };
  });
  return touched.filter(({ before, after }) => !isSameVersion(before, after));
}

// An old file that is new to us was ignored until now, or was moved here from where we do not
// look. It may be the only copy, so it must not count as created, which /undo would delete.
function arrivals(top: string, update: Update): Difference[] {
  const { entries, added, since } = update;
  if (added.size === 0) return [];
  const knownInodes = inodesBefore(update);
  const differences: Difference[] = [];
  for (const [name, { stats, version }] of entries) {
    if (!added.has(name)) continue;
    const { ino, ctimeMs, birthtimeMs } = stats;
    // Renaming a folder leaves the times of the files in it as they were.
    const isUntouched = ctimeMs < since;
    if (isUntouched && !knownInodes.has(ino)) continue;
    const isOld = (birthtimeMs || ctimeMs) < since;
    const isStranger = isOld && !knownInodes.has(ino);
    const unknown: Version = { id: "unknown", mode: version.mode, isKept: false };
    differences.push({
      path: join(top, name),
      before: isStranger ? unknown : undefined,
      after: version,
      isInMovedFolder: isUntouched,
    });
  }
  return differences;
}

function inodesBefore({ entries, replaced, added }: Update): Set<number> {
  const inodes = new Set<number>();
  for (const { stats } of replaced.values()) inodes.add(stats.ino);
  for (const [name, { stats }] of entries) {
    if (!replaced.has(name) && !added.has(name)) inodes.add(stats.ino);
  }
  return inodes;
}
