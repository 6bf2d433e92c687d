// Records what the model changed in one attempt (--attempts), and rolls those changes back.
import fs from "node:fs";
import { relative } from "node:path";
import { isInside } from "../../guard/index.ts";
import type { FileChange } from "../../turn/index.ts";
import { showPath } from "../locate.ts";
import { type Difference, isOfFolder } from "./differences.ts";
import { leftoversOf } from "./gaps.ts";
import { trackedNames } from "./git-state.ts";
import { type ChangesByPath, mergeInto, netChanges } from "./history.ts";
import type { Journal } from "./journal.ts";
import type { Snapshot } from "./snapshot.ts";
import { fileVersionNow, isSameVersion, type Place } from "./store.ts";
import { takeBack } from "./undo.ts";

const CURE = "If --verify rewrites files, as a formatter does, use a check that only reads them.";

export function startAttempt(place: Place, journal: Journal) {
  const changes: ChangesByPath = new Map();
  const written = new Set<string>();
  const headMoves: FileChange[] = [];
  let unknown: string | undefined;

  function addWrite(differences: Difference[]): void {
    written.add(differences[0].path);
    for (const difference of differences) mergeInto(changes, difference);
  }

  // `notCovered` is set if there was no snapshot, so we do not know what the command changed.
  function addCommand(differences: Difference[], git: FileChange[] = [], notCovered?: string) {
    for (const difference of differences) mergeInto(changes, difference);
    headMoves.push(...git.filter(({ path }) => path === "HEAD"));
    unknown ??= notCovered;
  }

  // Leaves out the files that look like a program's output, such as the log that `tee` writes. Such
  // a file is not tracked by git, was not written by a file tool, and is new or has only grown.
  function sourcesAmong(files: Difference[], snapshot?: Snapshot): Difference[] {
    const tracked = snapshot && files.length > 0 ? trackedNames(snapshot.gitState) : undefined;
    return files.filter((file) => {
      const isTracked = snapshot && tracked?.has(relative(snapshot.top, file.path));
      return !isOfFolder(file) && (isTracked || written.has(file.path) || !hasOnlyGrown(file));
    });
  }

  function hasOnlyGrown({ path, before }: Difference): boolean {
    try {
      if (!before) return true;
      const old = place.store.read(before);
      return fs.readFileSync(path).subarray(0, old.length).equals(old);
    } catch {
      return false; // The file is gone, or we have no copy to compare it with.
    }
  }

  // Returns the reason if the rollback is not complete. If we know in advance that a change cannot
  // be rolled back, all the files stay as they are. `start` is from before the first attempt.
  async function rollBack(look: () => Promise<Snapshot | undefined>, start?: Snapshot) {
    const show = ({ path }: Difference) => showPath(place.root, path);
    if (unknown) return `we do not know ${unknown}.`;
    const hasHeadMoved = headMoves.at(0)?.before !== headMoves.at(-1)?.after;
    if (hasHeadMoved) return "a command has moved git's HEAD.";

    const all = netChanges(changes);
    const inside = all.filter(({ path }) => isInside(place.root, path));
    const shared = new Set(inside.filter(hasOtherAuthor));
    // A file that somebody else also changed stops the rollback, unless it looks like a log that
    // both sides only appended to.
    const bothParts = [...shared].flatMap((file) => [file, { ...file, before: file.after }]);
    const [source] = sourcesAmong(bothParts, start);
    if (source) return `the check or somebody else has also changed ${show(source)}. ${CURE}`;
    const own = inside.filter((change) => !shared.has(change));
    const goneOutside = all.filter(({ path, after }) => !after && !isInside(place.root, path));
    const movedIn = own.find((file) => {
      return !isOfFolder(file) && goneOutside.some(({ before }) => before?.id === file.after?.id);
    });
    if (movedIn) return `${show(movedIn)} was moved in from outside the workspace.`;
    const lost = own.find(({ before }) => before?.noCopy);
    if (lost) return `${show(lost)} cannot be restored: ${lost.before?.noCopy}.`;

    journal.report({ type: "watch", by: "rollback" });
    const { undone, left, lines, copies } = takeBack(own, place);
    const undoneSet = new Set(undone);
    const kept = all.filter((change) => !undoneSet.has(change) && !isOfFolder(change));
    const now = await look();
    const others = start && now ? leftoversOf(start, now, undone, place.root) : [];
    const leftNames = [...new Set([...kept.map(show), ...others])];
    journal.reportUndone("rollback", undone, { copies, left: leftNames });
    // A new folder stays if it contains somebody else's file. That is not an obstacle.
    const isComplete = [...left].every((change) => isOfFolder(change) && !change.before);
    return isComplete ? undefined : lines.join("\n");
  }

  return { addWrite, addCommand, sourcesAmong, rollBack };
}

function hasOtherAuthor(change: Difference): boolean {
  if (isOfFolder(change)) return false;
  const now = fileVersionNow(change.path);
  if (isSameVersion(now, change.before)) return false;
  return change.isShared || !isSameVersion(now, change.after);
}
