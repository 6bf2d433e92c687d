// Keeps copies of file versions in a temporary folder until we exit, unless git already has them.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { git } from "../git.ts";
import { idOf, type Stamp, stampOf, statOf } from "../identity.ts";
import { folderUntilExit } from "../scratch.ts";

// One version of a file, a link or a folder. `noCopy` says why its bytes are not kept.
export type Version = { id: string; mode: number; noCopy?: string };
export type Store = ReturnType<typeof openStore>;
export type Place = { root: string; home: string; keys: string[]; store: Store };

export const MAX_KEPT_BYTES = 32 * 1024 * 1024;
const { S_IFMT, S_IFREG, S_IFLNK, S_IFDIR } = fs.constants;

export const isLink = (mode = 0) => (mode & S_IFMT) === S_IFLNK;
export const isFolder = (mode = 0) => (mode & S_IFMT) === S_IFDIR;
const withoutCopy = (bytes: Buffer, mode: number): Version => ({ id: idOf(bytes), mode });

export function openStore(root: string, warn: (text: string) => void) {
  const getFolder = folderUntilExit();
  const copied = new Set<string>();
  let hasWarned = false;

  // If the bytes match `idInGit`, the staged version, git has them and we need no copy.
  function keep(bytes: Buffer, mode: number, idInGit?: string): Version {
    const id = idOf(bytes);
    if (id === idInGit || copied.has(id)) return { id, mode };
    try {
      fs.writeFileSync(join(getFolder(), id), bytes);
      copied.add(id);
      return { id, mode };
    } catch (error) {
      const noCopy = `${tmpdir()} would not take a copy (${(error as NodeJS.ErrnoException).code})`;
      if (!hasWarned) warn(`/undo will not be able to restore every file: ${noCopy}.`);
      hasWarned = true;
      return { id, mode, noCopy };
    }
  }

  function read({ id, noCopy }: Version): Buffer {
    if (copied.has(id)) return fs.readFileSync(join(getFolder(), id));
    if (noCopy) throw new Error(`${noCopy}.`);
    const { status, stdout } = git(root, ["cat-file", "blob", id]);
    if (status !== 0) throw new Error("git no longer has its old text.");
    return stdout;
  }

  return { keep, read };
}

// A symlink's content is its target path. A huge or unreadable file is identified by its stamp.
export function readVersion(path: string, stats: Stamp, keep: Store["keep"]): Version {
  const { mode, size } = stats;
  if (isFolder(mode)) return { id: "folder", mode };
  const isSmallFile = (mode & S_IFMT) === S_IFREG && size <= MAX_KEPT_BYTES;
  try {
    if (isLink(mode)) return keep(fs.readlinkSync(path, "buffer"), mode);
    if (isSmallFile) return keep(fs.readFileSync(path), mode);
  } catch {
    // We are not allowed to read this file.
  }
  const noCopy = "it was over 32 MiB or unreadable, so it has no copy";
  return { id: stampOf(stats), mode, noCopy };
}

// Pass the store's `keep` to save a copy of the file too.
export function versionNow(path: string, keep = withoutCopy): Version | undefined {
  const stats = statOf(path, fs.lstatSync);
  return stats && readVersion(path, stats, keep);
}

// This is `versionNow`, except that a folder counts as no file.
export function fileVersionNow(path: string, keep = withoutCopy): Version | undefined {
  const version = versionNow(path, keep);
  return isFolder(version?.mode) ? undefined : version;
}

export function isSameVersion(a?: Version, b?: Version): boolean {
  return a?.id === b?.id && a?.mode === b?.mode;
}
