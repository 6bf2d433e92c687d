// Keeps versions of files until we exit: on disk, and only those that git does not already hold.
import fs from "node:fs";
import { join } from "node:path";
import { git } from "../git.ts";
import { idOf, type Stamp, stampOf } from "../identity.ts";
import { folderUntilExit } from "../scratch.ts";

// One version of a file or a link. If it was too large to keep, its id is only its stamp.
// `size` is set where we took git's word for the file, and did not read it.
export type Version = { id: string; mode: number; isKept: boolean; size?: number };
export type Stats = Stamp & { birthtimeMs: number };
export type Store = ReturnType<typeof openStore>;

export const MAX_KEPT_BYTES = 32 * 1024 * 1024;
const { S_IFMT, S_IFREG, S_IFLNK } = fs.constants;

export function openStore(root: string) {
  const getFolder = folderUntilExit();
  const copied = new Set<string>();

  // `idInGit` is what git has staged for this file. It is no use if git converted the line ends.
  function keep(bytes: Buffer, mode: number, idInGit?: string): Version {
    const id = idOf(bytes);
    if (id === idInGit || copied.has(id)) return { id, mode, isKept: true };
    try {
      fs.writeFileSync(join(getFolder(), id), bytes);
      copied.add(id);
    } catch {
      // The disk is full. The change is still known, and /undo will say that it has no copy.
    }
    return { id, mode, isKept: copied.has(id) };
  }

  function keepFile(path: string, stats: Stats, idInGit?: string): Version {
    const bytes = readContent(path, stats);
    if (bytes) return keep(bytes, stats.mode, idInGit);
    return { id: stampOf(stats), mode: stats.mode, isKept: false };
  }

  function leaveToGit(id: string, { mode, size }: Stats): Version {
    return { id, mode, isKept: true, size };
  }

  function read({ id, isKept, size }: Version): Buffer {
    if (!isKept)
      throw new Error("there is no copy of it. It is too large, or was not in sight before.");
    if (copied.has(id)) return fs.readFileSync(join(getFolder(), id));
    const { status, stdout } = git(root, ["cat-file", "blob", id]);
    if (status !== 0) throw new Error("git no longer has its old text.");
    return size === undefined ? stdout : inSizeOfFile(stdout, size);
  }

  return { keep, keepFile, leaveToGit, read };
}

// The sizes differ if git converted the file under a setting that has since been removed.
function inSizeOfFile(blob: Buffer, size: number): Buffer {
  if (blob.length === size) return blob;
  const withCrlf = Buffer.from(blob.toString("latin1").replaceAll("\n", "\r\n"), "latin1");
  if (withCrlf.length === size) return withCrlf;
  throw new Error("git holds its old text only in a converted form.");
}

// A link's content is its target. Gives undefined for what is too large, unreadable or no file.
function readContent(path: string, { mode, size }: Stats): Buffer | undefined {
  try {
    if (isLink(mode)) return fs.readlinkSync(path, "buffer");
    const isFile = (mode & S_IFMT) === S_IFREG;
    return isFile && size <= MAX_KEPT_BYTES ? fs.readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

export function isLink(mode: number): boolean {
  return (mode & S_IFMT) === S_IFLNK;
}

// Gives undefined where there is no file or link. Node's own Stats are too heavy to keep thousands of.
export function statsOf(path: string): Stats | undefined {
  try {
    const stats = fs.lstatSync(path, { throwIfNoEntry: false });
    if (!stats || stats.isDirectory()) return undefined;
    const { ino, size, mode, mtimeMs, ctimeMs, birthtimeMs } = stats;
    return { ino, size, mode, mtimeMs, ctimeMs, birthtimeMs };
  } catch {
    return undefined; // One of its folders has become a file, say.
  }
}

export function versionNow(path: string): Version | undefined {
  const stats = statsOf(path);
  if (!stats) return undefined;
  const bytes = readContent(path, stats);
  return { id: bytes ? idOf(bytes) : stampOf(stats), mode: stats.mode, isKept: false };
}

export function isSameVersion(a?: Version, b?: Version): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}
