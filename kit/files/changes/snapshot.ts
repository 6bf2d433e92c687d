// Notes the version of every file in a repository, reading only those whose stamps have changed.
// git is only asked about the files, so its index, stash and HEAD cannot be disturbed.
import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { gitInBackground, listWithGit } from "../git.ts";
import { isSameStamp } from "../identity.ts";
import { type Difference, differencesOf, type Entries } from "./differences.ts";
import { findStaged, isAsStaged, type Staged } from "./staged.ts";
import { MAX_KEPT_BYTES, type Stats, type Store, statsOf, type Version } from "./store.ts";

export type Snapshot = ReturnType<typeof keepSnapshot>;
type NewFile = { name: string; stats: Stats };

const MAX_FILES = 200_000;
const MAX_READ_BYTES = 2_000_000_000;
const FILES_BETWEEN_PAUSES = 500;
const LIST_NAMES = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];

// Its message completes the sentence "the repository …".
export class CannotLook extends Error {}

export function keepSnapshot(top: string, store: Store) {
  const entries: Entries = new Map();
  let takenAt: number | undefined;
  let readBytes = 0;
  let filesLookedAt = 0;

  // Brings the snapshot up to date, and gives what has changed since the last time.
  async function update(signal?: AbortSignal): Promise<Difference[]> {
    const since = takenAt;
    const startedAt = Date.now();
    readBytes = 0;
    const listing = gitInBackground(top, LIST_NAMES); // git looks for new files meanwhile.
    const replaced = await updateKnown(signal);
    const names = namesIn(await listing);
    const findingStaged = since ? undefined : findStaged(top);
    const newFiles = await findNew(names, signal);
    await add(newFiles, await findingStaged, signal);
    takenAt = startedAt;
    if (!since) return [];
    const added = new Set(newFiles.map(({ name }) => name));
    return differencesOf(top, { entries, replaced, added, since });
  }

  // This needs no list, so a file that git has begun to ignore is not taken for deleted.
  async function updateKnown(signal?: AbortSignal): Promise<Entries> {
    const replaced: Entries = new Map();
    for (const [name, entry] of entries) {
      if (isTimeToPause()) await pause(signal);
      const stats = statsOf(`${top}/${name}`);
      if (stats && isSameStamp(entry.stats, stats)) continue;
      replaced.set(name, entry);
      if (stats) entries.set(name, { stats, version: versionOf(name, stats) });
      else entries.delete(name);
    }
    return replaced;
  }

  async function findNew(names: string[], signal?: AbortSignal): Promise<NewFile[]> {
    const files: NewFile[] = [];
    for (const name of names) {
      if (entries.has(name)) continue;
      if (isTimeToPause()) await pause(signal);
      const stats = statsOf(`${top}/${name}`);
      if (stats) {
        files.push({ name, stats });
      } else {
        for (const inner of namesInRepository(top, name)) names.push(inner);
        expectFewEnough(names);
      }
    }
    return files;
  }

  async function add(files: NewFile[], staged?: Map<string, Staged>, signal?: AbortSignal) {
    for (const { name, stats } of files) {
      if (isTimeToPause()) await pause(signal);
      entries.set(name, { stats, version: versionOf(name, stats, staged?.get(name)) });
    }
  }

  function versionOf(name: string, stats: Stats, staged?: Staged): Version {
    if (stats.size <= MAX_KEPT_BYTES) {
      if (staged && isAsStaged(staged, stats)) return store.leaveToGit(staged.id, stats);
      readBytes += stats.size;
    }
    if (readBytes > MAX_READ_BYTES) throw new CannotLook("has over 2 GB to read");
    return store.keepFile(`${top}/${name}`, stats, staged?.id);
  }

  function isTimeToPause(): boolean {
    filesLookedAt++;
    return filesLookedAt % FILES_BETWEEN_PAUSES === 0;
  }

  return { update };
}

// This lets in Ctrl+C, and git's output.
async function pause(signal?: AbortSignal): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}

function namesIn(listing: string | undefined): string[] {
  if (listing === undefined) throw new CannotLook("cannot be listed by git");
  const names = listing.split("\0").slice(0, -1);
  expectFewEnough(names);
  return names;
}

function expectFewEnough(names: string[]): void {
  if (names.length > MAX_FILES) throw new CannotLook(`has over ${MAX_FILES} files`);
}

// git lists a submodule, or any other repository inside this one, as one name.
function namesInRepository(top: string, name: string): string[] {
  const folder = name.replace(/\/$/, "");
  if (!existsSync(`${top}/${folder}/.git`)) return [];
  return (listWithGit(`${top}/${folder}`) ?? []).map((file) => `${folder}/${file.name}`);
}
