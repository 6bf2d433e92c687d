// Remembers what each turn of this run changed, for /undo and /diff.
import { showPath } from "../locate.ts";
import { type Difference, isOfFolder } from "./differences.ts";
import { diffOf } from "./records.ts";
import { isSameVersion, type Place } from "./store.ts";
import { takeBack } from "./undo.ts";

export type ChangesByPath = Map<string, Difference>;

// `gaps` are changes that /undo cannot restore. `notCovered` says which changes we may have missed.
type Turn = { changes: ChangesByPath; gaps: string[]; notCovered?: string };

const PERMISSIONS = 0o7777;

// `onUndo` is called with the changes that /undo has undone.
export function keepHistory(place: Place, onUndo: (undone: Difference[]) => void) {
  let current: Turn = { changes: new Map(), gaps: [] };
  let turns = [current];

  function startTurn(): void {
    current = { changes: new Map(), gaps: [] };
    turns.push(current);
  }

  function add(changes: Difference[], gaps: string[] = [], notCovered?: string): void {
    for (const change of changes) mergeInto(current.changes, change);
    current.gaps = [...current.gaps, ...gaps];
    current.notCovered ??= notCovered;
  }

  // Returns the last turn that changed a file, and a list of that turn and all the later ones.
  function sinceLastChange(): { turn?: Turn; recent: Turn[] } {
    const index = turns.findLastIndex((turn) => netChanges(turn.changes).length > 0);
    return { turn: turns[index], recent: turns.slice(Math.max(0, index)) };
  }

  function undo(): { didSomething: boolean; text: string } {
    const { turn, recent } = sinceLastChange();
    const gaps = new Set(recent.flatMap(({ notCovered, gaps }) => [notCovered ?? [], gaps].flat()));
    const lines = [...gaps].map((gap) => `Not undone: ${gap}.`);
    if (!turn) {
      lines.unshift("There is nothing to undo: no turn in this run has changed a file.");
      return { didSomething: false, text: lines.join("\n") };
    }
    const result = takeBack(netChanges(turn.changes), place);
    for (const [key, change] of turn.changes) {
      if (!result.mayWorkLater || !result.left.has(change)) turn.changes.delete(key);
    }
    if (result.mayWorkLater) lines.unshift("Fix that problem, and then run /undo again.");
    onUndo(result.undone);
    return { didSomething: true, text: [...result.lines, ...lines].join("\n") };
  }

  function diff(): string {
    const { turn, recent } = sinceLastChange();
    const files = turn ? netChanges(turn.changes).filter((change) => !isOfFolder(change)) : [];
    const parts = files.map((change) => {
      const { text, whyNot } = diffOf(place.store, change);
      const body = text ?? `(It cannot be shown: ${whyNot})`;
      return `${headingOf(place.root, change)}\n${body}`.trimEnd();
    });
    if (!turn) parts.push("No turn in this run has changed a file.");
    const unknown = recent.find(({ notCovered }) => notCovered)?.notCovered;
    if (unknown) parts.push(`Not shown: ${unknown}.`);
    return parts.join("\n");
  }

  function forget(): void {
    turns = [];
  }

  return { startTurn, add, undo, diff, forget };
}

function headingOf(root: string, { path, before, after }: Difference): string {
  const shown = showPath(root, path);
  if (!before) return `=== ${shown} (new)`;
  if (!after) return `=== ${shown} (deleted)`;
  if (before.mode === after.mode) return `=== ${shown}`;
  const [from, to] = [before, after].map(({ mode }) => (mode & PERMISSIONS).toString(8));
  return `=== ${shown} (mode ${from} to ${to})`;
}

// Merges a change with the earlier changes to the same path. A turn can replace a file with a
// folder of the same name, so a folder's key ends in "/".
export function mergeInto(changes: ChangesByPath, { path, before, after }: Difference): void {
  const key = path + (isOfFolder({ path, before, after }) ? "/" : "");
  const earlier = changes.get(key) ?? { before, after: before, isShared: false };
  const isShared = earlier.isShared || !isSameVersion(earlier.after, before);
  changes.set(key, { path, before: earlier.before, after, isShared });
}

// A file that was changed and then put back does not count.
export function netChanges(changes: ChangesByPath): Difference[] {
  return [...changes.values()].filter(({ before, after }) => !isSameVersion(before, after));
}
