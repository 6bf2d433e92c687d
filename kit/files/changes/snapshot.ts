// Takes a snapshot: the version of every file in a repository. It reads a file again only if its
// stamp (see identity.ts) has changed. It follows no symlink, and changes nothing in git.
import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { ignoredAmong, listWithGit } from "../git.ts";
import { isSameStamp, type Stamp, stampOf, statOf } from "../identity.ts";
import { askGit } from "./git-state.ts";
import { findStaged, isAsStaged, type Staged } from "./staged.ts";
import { isFolder, MAX_KEPT_BYTES, readVersion, type Store, type Version } from "./store.ts";

// Names are relative to `top`, the repository's root. A folder's name ends in "/".
export type Snapshot = {
  top: string;
  takenAt: number;
  entries: Map<string, { stats: Stats; version: Version }>;
  ignored: Map<string, string>; // This has the stamps of ignored paths. We do not enter them.
  unreadable: string[];
  gitState: Map<string, string>;
};
type Options = { top: string; store: Store; last?: Snapshot; signal?: AbortSignal };
type Stats = Stamp & { birthtimeMs: number };
type Found = { name: string; stats: Stats };

const MAX_FILES = 200_000;
const MAX_READ_BYTES = 2_000_000_000;
const FILES_BETWEEN_PAUSES = 500;
const COARSEST_CLOCK_MS = 2000; // Two changes within this time may get the same timestamp.
const FOLDER_BUT_GIT = /(?<!\/\.git)\/$/;

const withoutSlash = (folder: string) => folder.slice(0, -1);
const folderOf = (name: string) => name.slice(0, name.lastIndexOf("/", name.length - 2) + 1);

export async function takeSnapshot({ top, store, last, signal }: Options): Promise<Snapshot> {
  const takenAt = Date.now();
  const entries: Snapshot["entries"] = new Map(last?.entries); // A folder comes before its files.
  const ignored: Snapshot["ignored"] = new Map();
  const unreadable: string[] = [];
  const newcomers: Found[] = [];
  let readBytes = 0;
  let looks = 0;

  // Updates the last snapshot's entries, and returns the folders that may contain new files.
  async function updateKnown(last: Snapshot): Promise<string[]> {
    const notEntered = [...last.ignored.keys(), ...last.unreadable];
    const folders = new Set([...notEntered.map(folderOf), ...last.unreadable]);
    const goneFolders = new Set<string>();
    for (const [name, known] of entries) {
      if (++looks % FILES_BETWEEN_PAUSES === 0) await pause(signal);
      const wasFolder = isFolder(known.stats.mode);
      // If a symlink has replaced its folder, the same name now leads to a different file.
      const isOrphan = goneFolders.size > 0 && goneFolders.has(folderOf(name));
      const path = `${top}/${wasFolder ? withoutSlash(name) : name}`;
      const stats = isOrphan ? undefined : statOf(path, fs.lstatSync);
      if (!stats || isFolder(stats.mode) !== wasFolder) {
        entries.delete(name);
        if (wasFolder) goneFolders.add(name);
        continue;
      }
      const isSame = isSameStamp(known.stats, stats);
      if (!isSame) add(name, lighten(stats));
      const isSettled = isSame && stats.ctimeMs < last.takenAt - COARSEST_CLOCK_MS;
      if (wasFolder && !isSettled) folders.add(name);
    }
    return [...folders].filter((folder) => entries.has(folder));
  }

  // Returns the children of these folders that are not in `entries` yet.
  async function lookInto(folders: string[]): Promise<Found[]> {
    const others: Found[] = [];
    for (const folder of folders) {
      for (const child of childrenOf(folder)) {
        const path = folder + child;
        if (path === ".git" || entries.has(path) || entries.has(`${path}/`)) continue;
        if (++looks % FILES_BETWEEN_PAUSES === 0) await pause(signal);
        const stats = statOf(`${top}/${path}`, fs.lstatSync);
        const name = isFolder(stats?.mode) ? `${path}/` : path;
        if (stats) others.push({ name, stats: lighten(stats) });
        else unreadable.push(path);
      }
    }
    return others;
  }

  function childrenOf(folder: string): string[] {
    try {
      return fs.readdirSync(`${top}/${folder}`);
    } catch {
      unreadable.push(folder);
      return [];
    }
  }

  function add(name: string, stats: Stats, inGit?: Staged): void {
    entries.set(name, { stats, version: versionOf(name, stats, inGit) });
  }

  function versionOf(name: string, stats: Stats, inGit?: Staged): Version {
    const { mode, size } = stats;
    if (inGit && size <= MAX_KEPT_BYTES && isAsStaged(inGit, stats)) return { id: inGit.id, mode };
    if (readBytes > MAX_READ_BYTES) throw new Error("the repository has over 2 GB to read");
    return readVersion(`${top}/${name}`, stats, (bytes) => {
      readBytes += size;
      return store.keep(bytes, mode, inGit?.id);
    });
  }

  // Sorts new paths into `ignored` and `newcomers`, and returns the folders among the newcomers.
  async function sortOut(others: Found[], listed: Set<string>): Promise<string[]> {
    for (const { name } of others) addInnerRepository(top, name, listed);
    // git never lists an empty folder, so we must ask whether each unlisted folder is ignored.
    const unlisted = others.map(({ name }) => name).filter((name) => !listed.has(name));
    const inDoubt = unlisted.filter(
      (name) => FOLDER_BUT_GIT.test(name) && !last?.ignored.has(name),
    );
    const ignoredFolders = ignoredAmong(top, inDoubt.map(withoutSlash));
    for (const name of inDoubt) if (!ignoredFolders.has(withoutSlash(name))) listed.add(name);

    const folders: string[] = [];
    for (const found of others) {
      if (!listed.has(found.name)) {
        ignored.set(found.name, stampOf(found.stats));
        continue;
      }
      newcomers.push(found);
      if (isFolder(found.stats.mode)) folders.push(found.name);
    }
    expectFewEnough(entries.size + newcomers.length);
    return folders;
  }

  const findingStaged = last ? undefined : findStaged(top);
  const [{ listFiles, state }, folders] = await Promise.all([
    askGit(top),
    last ? updateKnown(last) : [],
  ]);
  let others = await lookInto(["", ...folders]);
  const listed = new Set(others.length > 0 ? listFiles() : []);
  expectFewEnough(listed.size);
  addFolders(listed);
  while (others.length > 0) others = await lookInto(await sortOut(others, listed));
  const staged = await findingStaged;
  for (const { name, stats } of newcomers) {
    if (++looks % FILES_BETWEEN_PAUSES === 0) await pause(signal);
    add(name, stats, staged?.get(name));
  }
  return { top, takenAt, entries, ignored, unreadable, gitState: state };
}

function expectFewEnough(count: number): void {
  if (count > MAX_FILES) throw new Error(`the repository has over ${MAX_FILES} files`);
}

// git lists a submodule or nested repository as one name, so we list its files separately.
function addInnerRepository(top: string, name: string, listed: Set<string>): void {
  if (!name.endsWith("/.git") && !name.endsWith("/.git/")) return;
  const folder = folderOf(name);
  for (const file of listWithGit(`${top}/${folder}`) ?? []) listed.add(folder + file);
  addFolders(listed);
}

// A loop over a Set also visits the items added during the loop, so this adds every ancestor.
function addFolders(names: Set<string>): void {
  for (const name of names) names.add(folderOf(name));
}

// Node's Stats objects use too much memory to keep thousands, so we copy only these fields.
function lighten({ ino, size, mode, mtimeMs, ctimeMs, birthtimeMs }: Stats): Stats {
  return { ino, size, mode, mtimeMs, ctimeMs, birthtimeMs };
}

// Yields to the event loop, so that Node can handle Ctrl+C and read git's output.
async function pause(signal?: AbortSignal): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}
