// Takes back a turn's changes, byte for byte, except to files that somebody else has changed.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { locate, showPath } from "../locate.ts";
import { viaTemporary } from "../write.ts";
import type { Difference } from "./differences.ts";
import { isLink, isSameVersion, type Store, type Version, versionNow } from "./store.ts";

// `isShared` means that somebody else changed the file between two of the turn's changes.
export type Changed = Difference & { isShared: boolean };

// `rescue` is where a copy of each file is put first, and `since` is when the turn began.
type Options = { root: string; store: Store; rescue: string; since: number };

// Gives a line for each file. New files go first, since one may stand where an old folder must.
export function takeBack(changes: Changed[], { root, store, rescue, since }: Options): string[] {
  const created = changes.filter(({ before }) => !before);
  const others = changes.filter(({ before }) => before);
  const lines = [...created, ...others].map(
    ({ path, before, after, isShared, isInMovedFolder }) => {
      const shown = showPath(root, path);
      try {
        const leadsElsewhere = locate(root, dirname(path)).real !== dirname(path);
        if (isShared || leadsElsewhere || !isSameVersion(after, versionNow(path))) {
          return `Left ${shown} alone: it has changed since.`;
        }
        const old = before && store.read(before);
        // A command may have moved text here from a place that we cannot see, or the person may have
        // saved this file while it ran. So nothing is removed or overwritten without a copy.
        if (after) keepCopy(join(rescue, shown), store.read(after));
        if (before && old) restore(path, before, old);
        else remove(path, isInMovedFolder ? 0 : since);
        return `${before ? "Restored" : "Removed"} ${shown}.`;
      } catch (error) {
        return `Left ${shown} alone: ${(error as Error).message}`;
      }
    },
  );
  if (fs.existsSync(rescue)) lines.push(`What was taken back is kept in ${rescue}.`);
  return lines;
}

function keepCopy(path: string, bytes: Buffer): void {
  fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  fs.writeFileSync(path, bytes, { mode: 0o600 });
}

function restore(path: string, version: Version, bytes: Buffer): void {
  viaTemporary(path, (temporary) => {
    if (isLink(version.mode)) return fs.symlinkSync(bytes, temporary);
    fs.writeFileSync(temporary, bytes, { flag: "wx", mode: 0o600 });
    const { uid, gid } = fs.lstatSync(fs.existsSync(path) ? path : dirname(path));
    if (process.getuid?.() === 0) fs.chownSync(temporary, uid, gid);
    fs.chmodSync(temporary, version.mode);
  });
}

// The folders that the turn made go too, once they are empty.
function remove(path: string, since: number): void {
  fs.unlinkSync(path);
  let folder = dirname(path);
  while (fs.statSync(folder).birthtimeMs >= since && fs.readdirSync(folder).length === 0) {
    fs.rmdirSync(folder);
    folder = dirname(folder);
  }
}
