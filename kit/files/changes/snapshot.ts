// Notes all that is in a repository, reading only the files whose stamps have changed.
// It follows no link, and only asks git, so it cannot disturb the index, the stash or HEAD.
import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { ignoredAmong, listWithGit } from "../git.ts";
import { isSameStamp, type Stamp, stampOf, statOf } from "../identity.ts";
import { askGit } from "./git-state.ts";
import { findStaged, isAsStaged, type Staged } from "./staged.ts";
import { isFolder, MAX_KEPT_BYTES, readVersion, type Store, type Version } from "./store.ts";

// A name starts from the top of the repository, and a folder's ends in "/".
export type Snapshot = {
  takenAt: number;
  entries: Map<string, { stats: Stats; version: Version }>;
  ignored: Map<string, string>; // Of these we know only the stamp, and nothing inside a folder.
  unreadable: string[];
  gitState: Map<string, string>;
};
type Options = { top: string; store: Store; last?: Snapshot; signal?: AbortSignal };
type Stats = Stamp & { birthtimeMs: number };
type Found = { name: string; stats: Stats };

const MAX_FILES = 200_000;
const MAX_READ_BYTES = 2_000_000_000;
const FILES_BETWEEN_PAUSES = 500;
const withoutSlash = (folder: string) => folder.slice(0, -1);
const FOLDER_BUT_GIT = /(?<!\/\.git)\/$/;

export async function takeSnapshot({ top, store, last, signal }: Options): Promise<Snapshot> {
  const takenAt = Date.now();
  const entries: Snapshot["entries"] = new Map();
  const ignored: Snapshot["ignored"] = new Map();
  const unreadable: string[] = [];
  let staged: Map<string, Staged> | undefined;
  let readBytes = 0;
  let looks = 0;

  // What was in sight stays so, and needs no word from git. This gives the rest.
  async function lookInto(folders: string[]): Promise<Found[]> {
    const others: Found[] = [];
    for (const folder of folders) {
      for (const child of childrenOf(folder)) {
        if (++looks % FILES_BETWEEN_PAUSES === 0) await pause(signal);
        const stats = statsOf(`${top}/${folder}${child}`);
        const name = folder + child + (isFolder(stats?.mode) ? "/" : "");
        if (!stats) unreadable.push(name);
        else if (last?.entries.has(name)) add({ name, stats }, folders);
        else if (folder + child !== ".git") others.push({ name, stats });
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

  function add({ name, stats }: Found, folders: string[]): void {
    const known = last?.entries.get(name);
    const isSame = known && isSameStamp(known.stats, stats);
    entries.set(name, isSame ? known : { stats, version: versionOf(name, stats) });
    if (isFolder(stats.mode)) folders.push(name);
    if (entries.size > MAX_FILES) throw new Error(`the repository has over ${MAX_FILES} files`);
  }

  function versionOf(name: string, stats: Stats): Version {
    const { mode, size } = stats;
    const inGit = size <= MAX_KEPT_BYTES ? staged?.get(name) : undefined;
    if (inGit && isAsStaged(inGit, stats)) return { id: inGit.id, mode };
    if (readBytes > MAX_READ_BYTES) throw new Error("the repository has over 2 GB to read");
    return readVersion(`${top}/${name}`, stats, (bytes) => {
      readBytes += size;
      return store.keep(bytes, mode, inGit?.id);
    });
  }

  // Adds those that git does not ignore, and gives the folders among them.
  async function sortOut(others: Found[], listed: Set<string>): Promise<string[]> {
    const names = others.map(({ name }) => name);
    for (const name of names) addInnerRepository(top, name, listed);
    // git lists no folder that is empty, so it must be asked about those that it has left out.
    const isInDoubt = (name: string) => FOLDER_BUT_GIT.test(name) && !last?.ignored.has(name);
    const inDoubt = names.filter((name) => !listed.has(name) && isInDoubt(name));
    const ignoredFolders = ignoredAmong(top, inDoubt.map(withoutSlash));
    const folders: string[] = [];
    for (const { name, stats } of others) {
      if (++looks % FILES_BETWEEN_PAUSES === 0) await pause(signal);
      const isInSight =
        listed.has(name) || (isInDoubt(name) && !ignoredFolders.has(withoutSlash(name)));
      if (isInSight) add({ name, stats }, folders);
      else ignored.set(name, stampOf(stats));
    }
    return folders;
  }

  const findingStaged = last ? undefined : findStaged(top);
  let [{ listed, state }, others] = await Promise.all([askGit(top), lookInto([""])]);
  staged = await findingStaged;
  addFolders(listed);
  while (others.length > 0) others = await lookInto(await sortOut(others, listed));
  return { takenAt, entries, ignored, unreadable, gitState: state };
}

// git lists a submodule, or any other repository inside this one, as one name.
function addInnerRepository(top: string, name: string, listed: Set<string>): void {
  const folder = /^(.+\/)\.git\/?$/s.exec(name)?.[1];
  if (!folder) return;
  for (const file of listWithGit(`${top}/${folder}`) ?? []) listed.add(folder + file.name);
  addFolders(listed);
}

// A Set's loop also meets what is added to it, so this reaches the top.
function addFolders(names: Set<string>): void {
  for (const name of names) names.add(name.slice(0, name.lastIndexOf("/", name.length - 2) + 1));
}

// Node's own Stats are too heavy to keep thousands of.
function statsOf(path: string): Stats | undefined {
  const stats = statOf(path, fs.lstatSync);
  if (!stats) return undefined;
  const { ino, size, mode, mtimeMs, ctimeMs, birthtimeMs } = stats;
  return { ino, size, mode, mtimeMs, ctimeMs, birthtimeMs };
}

// This lets in Ctrl+C, and git's output.
async function pause(signal?: AbortSignal): Promise<void> {
  await setImmediate();
  signal?.throwIfAborted();
}
