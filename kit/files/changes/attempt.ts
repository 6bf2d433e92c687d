// Keeps what the model's own actions have changed in one attempt, and rolls that back.
import { relative } from "node:path";
import { isInside } from "../../guard/index.ts";
import type { FileChange } from "../../turn/index.ts";
import { showPath } from "../locate.ts";
import { type Difference, isOfFolder } from "./differences.ts";
import { trackedNames } from "./git-state.ts";
import { type ChangesByPath, mergeInto, netChanges } from "./history.ts";
import type { Snapshot } from "./snapshot.ts";
import { isFolder, isSameVersion, versionNow } from "./store.ts";
import { type Changed, type Storage, takeBack } from "./undo.ts";

// `undone` is missing if nothing was tried. `obstacle` says why the rollback is not complete.
export type Rollback = { undone?: Changed[]; kept?: Changed[]; copies?: string; obstacle?: string };

export function startAttempt(storage: Storage) {
  const changes: ChangesByPath = new Map();
  const written = new Set<string>();
  const headMoves: FileChange[] = [];
  let unknown: string | undefined;

  function addWrite(differences: Difference[]): void {
    written.add(differences[0].path);
    for (const difference of differences) mergeInto(changes, difference);
  }

  // `notCovered` is given if we could take no snapshot, and so know nothing about the command.
  function addCommand(differences: Difference[], git: FileChange[] = [], notCovered?: string) {
    for (const difference of differences) mergeInto(changes, difference);
    headMoves.push(...git.filter(({ path }) => path === "HEAD"));
    unknown ??= notCovered;
  }

  // A source file is one that git tracks, or that the model wrote with a file tool.
  function sourcesAmong<File extends Difference>(files: File[], snapshot?: Snapshot): File[] {
    if (!snapshot || files.length === 0) return files.filter(({ path }) => written.has(path));
    const tracked = trackedNames(snapshot.gitState);
    return files.filter(
      ({ path }) => written.has(path) || tracked.has(relative(snapshot.top, path)),
    );
  }

  // If we know in advance that a change cannot be rolled back, all the files stay as they are.
  function rollBack(announce: () => void, start?: Snapshot): Rollback {
    const show = ({ path }: Difference) => showPath(storage.root, path);
    if (unknown) return { obstacle: `we do not know ${unknown}.` };
    const hasHeadMoved = headMoves.at(0)?.before !== headMoves.at(-1)?.after;
    if (hasHeadMoved) return { obstacle: "a command has moved git's HEAD." };

    const all = netChanges(changes);
    const inside = all.filter(({ path }) => isInside(storage.root, path));
    // A shared file that is not a source file is usually a log, such as the one that `tee` writes.
    const shared = new Set(inside.filter(hasOtherAuthor));
    const [source] = sourcesAmong([...shared], start);
    if (source) return { obstacle: `the check or somebody else has also changed ${show(source)}.` };
    const own = inside.filter((change) => !shared.has(change));
    const lost = own.find(({ before }) => before?.noCopy);
    if (lost) return { obstacle: `${show(lost)} cannot be restored: ${lost.before?.noCopy}.` };

    announce();
    const { undone, left, lines, copies } = takeBack(own, storage);
    // A new folder stays if it holds somebody else's file. That is no reason to stop.
    const isComplete = [...left].every((change) => isOfFolder(change) && !change.before);
    const undoneSet = new Set(undone);
    const kept = all.filter((change) => !undoneSet.has(change) && !isOfFolder(change));
    return { undone, kept, copies, obstacle: isComplete ? undefined : lines.join("\n") };
  }

  return { addWrite, addCommand, sourcesAmong, rollBack };
}

function hasOtherAuthor(change: Changed): boolean {
  if (isOfFolder(change)) return false;
  const found = versionNow(change.path);
  const now = isFolder(found?.mode) ? undefined : found;
  if (isSameVersion(now, change.before)) return false;
  return change.isShared || !isSameVersion(now, change.after);
}
