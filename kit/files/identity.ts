// Identifies a file version: exactly by hash, or quickly by "stamp" (inode, size, mode and times).
import { hash } from "node:crypto";
import fs, { type Stats } from "node:fs";

export type Stamp = Pick<Stats, "ino" | "size" | "mode" | "mtimeMs" | "ctimeMs">;

export const CLOCK_MS = 20; // A file's timestamp can be this far behind Date.now().

// Returns undefined on any error, such as a path that is missing or too long. Pass `fs.lstatSync`
// to examine a symlink itself.
export function statOf(path: string, stat = fs.statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

// This is the id that git uses for these bytes, so we can tell whether git already has a copy.
export function idOf(bytes: Buffer): string {
  return hash("sha1", Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]));
}

// Returns the hash of the file, or its stamp if the file is too large to hash quickly.
export function versionOf(path: string, hashedBytes = 1024 * 1024): string {
  const stats = fs.statSync(path);
  return stats.size > hashedBytes ? stampOf(stats) : idOf(fs.readFileSync(path));
}

// A program cannot hide a write by resetting the times, because it cannot set a file's ctime.
export function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stamp): string {
  return `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`;
}

// This builds no strings, so it is faster than `stampOf` for thousands of files.
export function isSameStamp(a: Stamp, b: Stamp): boolean {
  const isSameTime = a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs;
  return isSameTime && a.ino === b.ino && a.size === b.size && a.mode === b.mode;
}
