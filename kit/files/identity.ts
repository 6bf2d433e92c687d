// Tells one version of a file from another: exactly by its bytes, or quickly by its stamp.
import { hash } from "node:crypto";
import type { Stats } from "node:fs";

export type Stamp = Pick<Stats, "ino" | "size" | "mode" | "mtimeMs" | "ctimeMs">;

// This is git's own name for these bytes, so a file that git holds need not be copied.
export function idOf(bytes: Buffer): string {
  return hash("sha1", Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]));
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
