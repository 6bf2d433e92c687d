// Restores the files that a turn changed, for /undo and rollbacks. It first copies every file that
// it deletes or overwrites, and it reports every file that it has to leave as it is.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { locate, showPath } from "../locate.ts";
import { viaTemporary } from "../write.ts";
import { type Difference, isOfFolder } from "./differences.ts";
import { isFolder, isLink, isSameVersion, type Place, type Version, versionNow } from "./store.ts";

const IN_THE_WAY = "something that has to stay is in its place.";

export function takeBack(changes: Difference[], { root, home, store }: Place) {
  const time = new Date().toISOString().replaceAll(":", "-");
  const rescue = join(home, "undone", `${time}-${process.pid}`); // The copies go in this folder.
  const oldTexts = `${rescue}-old`; // Old versions that we cannot restore go in this one.
  const lines: string[] = [];
  const left = new Set<Difference>();
  let mayWorkLater = false;
  const deepestFirst = changes.toSorted((a, b) => (a.path < b.path ? 1 : -1));
  const created = new Map(deepestFirst.filter(({ before }) => !before).map((c) => [c.path, c]));
  const old = deepestFirst.filter(({ before }) => before).reverse();
  const oldIds = new Set(old.map(({ before }) => before?.id));

  function attempt(change: Difference, step: (change: Difference) => string | undefined): void {
    if (left.has(change)) return;
    const shown = showPath(root, change.path);
    try {
      const verb = step(change);
      if (verb && !isOfFolder(change)) lines.push(`${verb} ${shown}.`);
    } catch (error) {
      const { message, code } = error as NodeJS.ErrnoException;
      if (code) mayWorkLater = true; // The user may be able to fix a system error such as EACCES.
      lines.push(`Left ${shown} alone: ${message}`);
      left.add(change);
    }
  }

  // Returns false if the path is already in its old state. Throws if somebody else has changed it.
  function needsUndoing({ path, before, after, isShared }: Difference): boolean {
    const leadsElsewhere = locate(root, dirname(path)).real !== dirname(path);
    const now = versionNow(path);
    if (!leadsElsewhere && isSameVersion(before, now)) return false;
    const isStillAFolder = isFolder(after?.mode ?? before?.mode) && isFolder(now?.mode);
    const isAsLeft = isStillAFolder || (!isShared && isSameVersion(after, now));
    if (leadsElsewhere || !isAsLeft) throw new Error("it has changed since.");
    return true;
  }

  // A folder stays writable until its files are back.
  function restore(change: Difference): string | undefined {
    const { path, before, after } = change;
    const obstacle = obstacleAt(path);
    if (obstacle && left.has(obstacle)) throw new Error(IN_THE_WAY);
    if (!before || !needsUndoing(change)) return undefined;
    if (isFolder(before.mode)) {
      fs.mkdirSync(path, { recursive: true });
      fs.chmodSync(path, before.mode | fs.constants.S_IRWXU);
    } else {
      const bytes = store.read(before);
      if (after) keepCopy(path);
      writeVersion(path, before, bytes);
    }
    return "Restored";
  }

  function remove(change: Difference): string | undefined {
    const { path, after } = change;
    if (!needsUndoing(change)) return undefined;
    if (isOfFolder(change)) {
      if (fs.readdirSync(path).length > 0) throw new Error("it is not empty.");
      fs.rmdirSync(path);
      return "Removed";
    }
    const missing = missingOldSelf(after?.id);
    if (missing) throw new Error(`it may be ${showPath(root, missing.path)}, which is not back.`);
    keepCopy(path);
    fs.unlinkSync(path);
    return "Removed";
  }

  // A new file may be an old one that was moved, so it must stay until that one is restored. If its
  // content matches no old file, it may be any deleted file that was moved and then edited.
  function missingOldSelf(id?: string): Difference | undefined {
    const isMovedFile = oldIds.has(id);
    const lost = [...left].filter((change) => change.before && !isOfFolder(change));
    return lost.find(({ before, after }) => (isMovedFile ? before?.id === id : !after));
  }

  // Finds a new file or folder that occupies this path, or the path of one of its parent folders.
  function obstacleAt(path: string): Difference | undefined {
    return path === "/" ? undefined : (created.get(path) ?? obstacleAt(dirname(path)));
  }

  function canGo(change?: Difference): boolean {
    if (!change || !needsUndoing(change)) return change !== undefined;
    const children = isOfFolder(change) ? fs.readdirSync(change.path) : [];
    return children.every((name) => canGo(created.get(join(change.path, name))));
  }

  function expectRoomAndCopy({ path, before }: Difference): undefined {
    if (!canGo(obstacleAt(path))) throw new Error(IN_THE_WAY);
    if (before && !isFolder(before.mode)) store.read(before);
  }

  // The file may contain the only copy of some text, such as an edit that the user saved while a
  // command ran.
  function keepCopy(path: string): void {
    const isALink = fs.lstatSync(path).isSymbolicLink();
    save(rescue, path, isALink ? fs.readlinkSync(path, "buffer") : fs.readFileSync(path));
  }

  function save(folder: string, path: string, bytes: Buffer): void {
    const copy = join(folder, showPath(root, path));
    fs.mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
    fs.writeFileSync(copy, bytes, { mode: 0o600 });
  }

  const blocked = new Set(old.filter(({ path }) => obstacleAt(path)));
  for (const change of old.filter((change) => !blocked.has(change))) attempt(change, restore);
  for (const change of blocked) attempt(change, expectRoomAndCopy);
  for (const change of created.values()) attempt(change, remove);
  for (const change of blocked) attempt(change, restore);
  for (const folder of old.filter(isOfFolder).reverse()) {
    attempt(folder, ({ path, before }) => void fs.chmodSync(path, Number(before?.mode)));
  }

  for (const { path, before } of left) {
    try {
      if (before && !isFolder(before.mode)) save(oldTexts, path, store.read(before));
    } catch {
      // `lines` already reports that this file was not restored.
    }
  }
  if (lines.length === 0) lines.push("Put the folders back as they were. No file had changed.");
  const copies = fs.existsSync(rescue) ? rescue : undefined;
  if (copies) lines.push(`The removed versions are saved in ${copies}.`);
  if (fs.existsSync(oldTexts)) lines.push(`The skipped files' old versions are in ${oldTexts}.`);
  const undone = changes.filter((change) => !left.has(change));
  return { lines, undone, left, copies, mayWorkLater };
}

function writeVersion(path: string, version: Version, bytes: Buffer): void {
  viaTemporary(path, (temporary) => {
    if (isLink(version.mode)) return fs.symlinkSync(bytes, temporary);
    fs.writeFileSync(temporary, bytes, { flag: "wx", mode: 0o600 });
    const { uid, gid } = fs.lstatSync(fs.existsSync(path) ? path : dirname(path));
    if (process.getuid?.() === 0) fs.chownSync(temporary, uid, gid);
    fs.chmodSync(temporary, version.mode);
  });
}
