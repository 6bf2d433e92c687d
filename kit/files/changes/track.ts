// Knows every change that each turn has made, by a file tool or by a command.
import fs from "node:fs";
import { join } from "node:path";
import { findRepository, isIgnored } from "../git.ts";
import { showPath } from "../locate.ts";
import type { Change } from "../write.ts";
import { describeChange } from "./describe.ts";
import type { Difference } from "./differences.ts";
import { CannotLook, keepSnapshot, type Snapshot } from "./snapshot.ts";
import { isSameVersion, openStore, type Store } from "./store.ts";
import { type Changed, takeBack } from "./undo.ts";

// `blindBecause` is set if the turn ran a command whose changes could not be seen.
type Turn = { startedAt: number; files: Map<string, Changed>; blindBecause?: string };

const CLOCK_SLACK_MS = 10; // A file's times come from a coarser clock than ours.
const NO_REPOSITORY = "this is not a git repository";

export function trackChanges({ root, home }: { root: string; home: string }) {
  const store = openStore(root);
  let current = newTurn();
  let turns = [current];
  let snapshot: Snapshot | undefined;
  let obstacle: string | undefined;

  function startTurn(): void {
    current = newTurn();
    turns.push(current);
  }

  function note(difference: Difference): void {
    const { path, before } = difference;
    const earlier = current.files.get(path);
    const isShared =
      earlier !== undefined && (earlier.isShared || !isSameVersion(earlier.after, before));
    current.files.set(path, { ...difference, before: earlier ? earlier.before : before, isShared });
  }

  // This is called once a file tool has made its change.
  function record({ file, before, after }: Change): void {
    const { mode } = fs.statSync(file.real);
    note({
      path: file.real,
      before: before && store.keep(before, mode),
      after: store.keep(after, mode),
    });
  }

  // Gives what has changed since the last look. Where that cannot be seen, it notes why.
  async function look(signal?: AbortSignal): Promise<Difference[] | undefined> {
    snapshot ??= snapshotOf(root, store);
    try {
      if (snapshot && !obstacle) return await snapshot.update(signal);
    } catch (error) {
      if (!(error instanceof CannotLook)) throw error;
      obstacle = `the repository ${error.message}`;
    }
    current.blindBecause = obstacle ?? NO_REPOSITORY;
  }

  // Whatever changes while the command runs counts as its doing.
  async function during<Result>(command: () => Promise<Result>, signal: AbortSignal) {
    const canSee = (await look(signal)) !== undefined;
    try {
      return await command();
    } finally {
      const differences = canSee ? await look() : undefined;
      for (const difference of differences ?? []) note(difference);
    }
  }

  function ofThisTurn(): { changedFiles: string[]; notCovered?: string } {
    const changedFiles = netChanges(current).map(({ path }) => showPath(root, path));
    return { changedFiles, notCovered: caveatOf([current]) };
  }

  // The last turn that changed something, and all the turns since.
  function sinceLastChange(): { turn?: Turn; caveat?: string } {
    const at = turns.findLastIndex((turn) => netChanges(turn).length > 0);
    return { turn: turns[at], caveat: caveatOf(turns.slice(Math.max(0, at))) };
  }

  function undo(): { didSomething: boolean; text: string } {
    const { turn, caveat } = sinceLastChange();
    let lines = ["There is nothing to undo: no turn in this run has changed a file."];
    const rescue = join(home, "undone", new Date().toISOString().replaceAll(":", "-"));
    if (turn) lines = takeBack(netChanges(turn), { root, store, rescue, since: turn.startedAt });
    turn?.files.clear();
    if (caveat) lines.push(`Not taken back: ${caveat}.`);
    return { didSomething: turn !== undefined, text: lines.join("\n") };
  }

  function diff(): string {
    const { turn, caveat } = sinceLastChange();
    let parts = ["No turn in this run has changed a file."];
    if (turn) parts = netChanges(turn).map((change) => describeChange(root, store, change));
    if (caveat) parts.push(`Not shown: ${caveat}.`);
    return parts.join("\n");
  }

  function forget(): void {
    turns = [];
  }

  return { startTurn, record, during, ofThisTurn, undo, diff, forget };
}

function newTurn(): Turn {
  return { startedAt: Date.now() - CLOCK_SLACK_MS, files: new Map() };
}

// A repository that ignores the whole workspace knows nothing of its files.
function snapshotOf(root: string, store: Store): Snapshot | undefined {
  const top = findRepository(root);
  if (!top || (top !== root && isIgnored(root))) return undefined;
  return keepSnapshot(top, store);
}

// A file that the turn has put back as it was has not changed.
function netChanges({ files }: Turn): Changed[] {
  return [...files.values()].filter(({ before, after }) => !isSameVersion(before, after));
}

function caveatOf(turns: Turn[]): string | undefined {
  const reason = turns.find((turn) => turn.blindBecause)?.blindBecause;
  return reason && `what commands changed, since ${reason}`;
}
