// Tells one version of a file from another: exactly by its bytes, or quickly by its stamp.
import { hash } from "node:crypto";
import fs, { type Stats } from "node:fs";

export type Stamp = Pick<Stats, "ino" | "size" | "mode" | "mtimeMs" | "ctimeMs">;

export const CLOCK_MS = 20; // A file's time comes from a coarser clock, and can be this far behind.

// Gives undefined for a path that leads nowhere, for whatever reason: one of its folders may have
// become a file, or it may be too long to be a path. With `fs.lstatSync`, a link is not followed.
export function statOf(path: string, stat = fs.statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

// This is git's own name for these bytes, so a file that git holds need not be copied.
export function idOf(bytes: Buffer): string {
  return hash("sha1", Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]));
}

// A file that is too large to hash is known by its stamp.
export function versionOf(path: string, hashedBytes = 1024 * 1024): string {
  const stats = fs.statSync(path);
  return stats.size > hashedBytes ? stampOf(stats) : idOf(fs.readFileSync(path));
}

// No write can leave the stamp as it was, since a program cannot set a file's ctime.
export function stampOf({ ino, size, mode, mtimeMs, ctimeMs }: Stamp): string {
  return `${ino} ${size} ${mode} ${mtimeMs} ${ctimeMs}`;
}

// This compares two stamps without writing them out, which counts when there are thousands.
export function isSameStamp(a: Stamp, b: Stamp): boolean {
  const isSameTime = a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs;
  return isSameTime && a.ino === b.ino && a.size === b.size && a.mode === b.mode;
}
