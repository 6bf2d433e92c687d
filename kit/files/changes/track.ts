// Knows every change that each turn has made, by a file tool or by a command.
import fs from "node:fs";
import { dirname, join } from "node:path";
import type { Listener } from "../../turn/index.ts";
import { findRepository, isIgnored, whyNoRepository } from "../git.ts";
import { showPath } from "../locate.ts";
import type { Workspace } from "../workspace.ts";
import type { Change } from "../write.ts";
import { describeChange } from "./describe.ts";
import { differencesOf } from "./differences.ts";
import { blindSpotOf, type Gap, gapsBetween } from "./gaps.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { isSameVersion, openStore, versionNow } from "./store.ts";
import { type Changed, isOfFolder, takeBack } from "./undo.ts";

export type Changes = ReturnType<typeof trackChanges>;
type Settings = { root: string; home: string };
// `gaps` are what /undo can only name. `blindBecause` says why a command's changes are not all known.
// `remains` is something that the model's own commands may have left, beyond the reach of /undo.
type Turn = { changes: Map<string, Changed>; gaps: Gap[]; blindBecause?: string; remains?: string };

// A copy of a released day gives only the settings, and calls `record` and `startTurn` itself.
export function trackChanges({ root, home }: Settings, workspace?: Workspace, show?: Listener) {
  workspace?.listeners.push(record);
  const store = openStore(root, (text) => show?.({ type: "notice", text }));
  let current: Turn = { changes: new Map(), gaps: [] };
  let turns = [current];
  let top: string | undefined;
  let snapshot: Snapshot | undefined;
  let obstacle: string | undefined;

  function startTurn(): void {
    current = { changes: new Map(), gaps: [] };
    turns.push(current);
  }

  // A file and a folder can have the same path in one turn, and each has its own history.
  function note(change: Changed): void {
    const key = change.path + (isOfFolder(change) ? "/" : "");
    const earlier = current.changes.get(key);
    if (!earlier) return void current.changes.set(key, change);
    const isShared = earlier.isShared || !isSameVersion(earlier.after, change.before);
    current.changes.set(key, { ...change, before: earlier.before, isShared });
  }

  // This is called once a file tool has made its change.
  function record({ file, before, after, firstNewFolder }: Change): void {
    const { mode } = fs.statSync(file.real);
    const oldVersion = before && store.keep(before, mode);
    note({ path: file.real, before: oldVersion, after: store.keep(after, mode) });
    if (!firstNewFolder) return;
    for (let path = dirname(file.real); path.startsWith(firstNewFolder); path = dirname(path)) {
      note({ path, after: versionNow(path) });
    }
  }

  // Where there can be no snapshot, this notes why.
  async function look(signal?: AbortSignal): Promise<Snapshot | undefined> {
    top ??= topOf(root);
    try {
      if (top && !obstacle) {
        snapshot = await takeSnapshot({ top, store, last: snapshot, signal });
        return snapshot;
      }
    } catch (error) {
      signal?.throwIfAborted();
      obstacle = (error as Error).message;
    }
    current.blindBecause = obstacle ?? whyNoRepository(root);
  }

  // Whatever changes while the command runs counts as its doing.
  async function during<Result>(
    command: () => Promise<Result>,
    signal: AbortSignal,
    { isCheck = false } = {},
  ) {
    const old = await look(signal);
    const { blindBecause } = current;
    current.blindBecause ??= "the program stopped during a command";
    try {
      return await command();
    } finally {
      const now = old && (await look());
      const gaps = old && now ? gapsBetween(old, now) : [];
      if (top && old && now) {
        differencesOf(top, old, now).forEach(note);
        current.gaps = [...current.gaps, ...gaps];
        current.blindBecause = blindBecause ?? blindSpotOf(old, now);
      }
      const remains = unknownIn(current) ?? gaps.find(({ isDoubt }) => !isDoubt)?.text;
      if (!isCheck) current.remains ??= remains;
    }
  }

  function ofThisTurn(): { changedFiles: string[]; notCovered?: string } {
    const files = netChanges(current).filter((change) => !isOfFolder(change));
    const changedFiles = files.map(({ path }) => showPath(root, path));
    return { changedFiles, notCovered: unknownIn(current) };
  }

  // The last turn that changed something, and what we cannot take back from it or any turn since.
  function sinceLastChange(): { turn?: Turn; recent: Turn[] } {
    const at = turns.findLastIndex((turn) => netChanges(turn).length > 0);
    return { turn: turns[at], recent: turns.slice(Math.max(0, at)) };
  }

  function undo(): { didSomething: boolean; isWhole?: boolean; text: string } {
    const { turn, recent } = sinceLastChange();
    const gaps = new Set(
      recent.flatMap((turn) => [unknownIn(turn) ?? [], turn.gaps.map(({ text }) => text)].flat()),
    );
    const lines = [...gaps].map((gap) => `Not taken back: ${gap}.`);
    if (!turn) {
      lines.unshift("There is nothing to undo: no turn in this run has changed a file.");
      return { didSomething: false, text: lines.join("\n") };
    }
    const rescue = join(home, "undone", new Date().toISOString().replaceAll(":", "-"));
    const result = takeBack(netChanges(turn), { root, store, rescue });
    for (const [key, change] of turn.changes) {
      if (!result.unfinished.has(change)) turn.changes.delete(key);
    }
    return {
      didSomething: true,
      isWhole: result.isWhole,
      text: [...result.lines, ...lines].join("\n"),
    };
  }

  // Takes back all of this turn, or says what is in the way. If that is known beforehand, the turn's
  // work is left as it is.
  function undoWhole(): string | undefined {
    if (current.remains) return `${current.remains}.`;
    if (netChanges(current).length === 0) return undefined;
    const { isWhole, text } = undo();
    return isWhole ? undefined : text;
  }

  function diff(): string {
    const { turn, recent } = sinceLastChange();
    const files = turn ? netChanges(turn).filter((change) => !isOfFolder(change)) : [];
    const parts = files.map((change) => describeChange(root, store, change));
    if (!turn) parts.push("No turn in this run has changed a file.");
    const unknown = recent.map(unknownIn).find(Boolean);
    if (unknown) parts.push(`Not shown: ${unknown}.`);
    return parts.join("\n");
  }

  function forget(): void {
    turns = [];
  }

  return { startTurn, record, during, ofThisTurn, undo, undoWhole, diff, forget };
}

// A repository that ignores the whole workspace knows nothing of its files.
function topOf(root: string): string | undefined {
  const top = findRepository(root);
  return top && top !== root && isIgnored(root) ? undefined : top;
}

// A file that the turn has put back as it was has not changed.
function netChanges({ changes }: Turn): Changed[] {
  return [...changes.values()].filter(({ before, after }) => !isSameVersion(before, after));
}

function unknownIn({ blindBecause }: Turn): string | undefined {
  return blindBecause && `what commands changed, since ${blindBecause}`;
}
