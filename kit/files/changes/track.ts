// Tracks which files the file tools, the shell commands and the check (--verify) change.
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isInside } from "../../guard/index.ts";
import { type Event, type FileChange, type Listener, nameSome } from "../../turn/index.ts";
import { showPath } from "../locate.ts";
import type { Workspace } from "../workspace.ts";
import type { Change } from "../write.ts";
import { findMissed } from "./after-kill.ts";
import { startAttempt } from "./attempt.ts";
import { type Difference, differencesOf } from "./differences.ts";
import { blindSpotOf, gapsBetween, headAndStashChanges } from "./gaps.ts";
import { keepHistory } from "./history.ts";
import { openJournal } from "./journal.ts";
import { diffOf, versionNamed } from "./records.ts";
import { watchRepository } from "./repository.ts";
import type { Snapshot } from "./snapshot.ts";
import { openStore, versionNow } from "./store.ts";

export type Changes = ReturnType<typeof trackChanges>;
type Settings = { root: string; home: string; keys?: string[] };
type Run<Result> = () => Promise<Result>;

// Code from an earlier release may pass only `settings`, and call `record` and `startTurn` itself.
export function trackChanges(settings: Settings, workspace?: Workspace, listener?: Listener) {
  const { root, home, keys = [] } = settings;
  const notice = (text: string) => listener?.({ type: "notice", text });
  const store = openStore(root, notice);
  const place = { root, home, keys, store };
  const repository = watchRepository(root, store);
  const journal = openJournal(place, listener);
  const history = keepHistory(place, (undone) => journal.reportUndone("undo", undone));
  let attempt = startAttempt(place, journal);
  let beforeAttempts: Snapshot | undefined;
  let lastLook: Snapshot | undefined; // This is the newest snapshot of this turn.
  let hasJustChecked = false;
  let hasSeenTask = false;
  const announceWrite = () => journal.report({ type: "watch", by: "tool" });
  workspace?.listeners.push({ before: announceWrite, after: record });

  // The tracker must be given every event, so that it knows when a turn or a step starts.
  function add(event: Event): void {
    if (event.type === "task" || event.type === "attempt") journal.tally.add(event);
    if (event.type === "step") hasJustChecked = false;
    if (event.type === "end") lastLook = undefined;
    if (event.type !== "task") return;
    history.startTurn();
    attempt = startAttempt(place, journal);
    hasJustChecked = false;
    hasSeenTask = true;
  }

  // This is called once a file tool has written a file.
  function record({ file, before, after, diff, firstNewFolder }: Change): void {
    const { mode } = fs.statSync(file.real);
    const versions = { before: before && store.keep(before, mode), after: store.keep(after, mode) };
    const differences: Difference[] = [{ path: file.real, ...versions, diff: diff?.text }];
    let folder = dirname(file.real);
    for (; firstNewFolder && folder.startsWith(firstNewFolder); folder = dirname(folder)) {
      differences.push({ path: folder, after: versionNow(folder) });
    }
    history.add(differences);
    attempt.addWrite(differences);
    journal.reportChanges("tool", differences);
  }

  // Compares the repository before and after a command. We cannot tell who changed a file while the
  // command ran, so every change counts as the command's.
  async function watch<Result>(by: "shell" | "check", run: Run<Result>, signal: AbortSignal) {
    const old = await repository.look(signal);
    journal.reportOthersEdits(old, compare(lastLook, old));
    journal.report({ type: "watch", by });
    const [settled] = await Promise.allSettled([run()]);
    const now = old && (await repository.look());
    lastLook = now;
    const differences = compare(old, now);
    const git = old && now && headAndStashChanges(old, now);
    const why = old && now ? blindSpotOf(old, now) : repository.whyNot();
    const notCovered = why && `what commands changed, since ${why}`;
    history.add(differences, old && now && gapsBetween(old, now), notCovered);
    if (by === "shell") attempt.addCommand(differences, git, now ? undefined : notCovered);
    journal.reportChanges(by, differences, { git, notCovered });
    if (settled.status === "rejected") throw settled.reason;
    return { result: settled.value, differences, now };
  }

  // The session logs grow all the time, and may be inside the repository, so they are left out.
  function compare(old?: Snapshot, now?: Snapshot): Difference[] {
    const differences = old && now ? differencesOf(old, now) : [];
    return differences.filter(({ path }) => !isInside(join(home, "sessions"), path));
  }

  // Only code from an earlier release passes `isCheck`.
  async function during<Result>(run: Run<Result>, signal: AbortSignal, { isCheck = false } = {}) {
    return isCheck ? duringCheck(run, signal) : (await watch("shell", run, signal)).result;
  }

  // If a source file changes while the check runs, the result may describe the old text. So the
  // check runs again, but only once for each file, because some checks change a file every time.
  async function duringCheck<Result>(run: Run<Result>, signal: AbortSignal): Promise<Result> {
    const changedBefore = new Set<string>();
    while (true) {
      const { result, differences, now } = await watch("check", run, signal);
      const edited = attempt.sourcesAmong(differences, now).map(({ path }) => showPath(root, path));
      const mustRunAgain = edited.some((name) => !changedBefore.has(name)) && !signal.aborted;
      const outcome = mustRunAgain ? "the check runs again" : "its result may be out of date";
      if (edited.length > 0)
        notice(`${nameSome(edited)} changed while the check ran, so ${outcome}.`);
      hasJustChecked = true;
      if (!mustRunAgain) return result;
      for (const name of edited) changedBefore.add(name);
    }
  }

  // Reports what somebody else has changed since we last looked. This is called as a turn ends.
  async function lookForOtherEdits(): Promise<void> {
    if (hasJustChecked) return;
    const now = lastLook && (await repository.look());
    journal.reportOthersEdits(now, compare(lastLook, now));
    lastLook = now;
  }

  // Returns the reason why a command's changes cannot be rolled back here, if there is one.
  async function prepareRollback(signal: AbortSignal): Promise<string | undefined> {
    beforeAttempts = await repository.look(signal);
    return beforeAttempts ? undefined : repository.whyNot();
  }

  function ofThisTurn(): { changedFiles: string[]; notCovered?: string } {
    const { changedFiles, notCovered } = journal.tally.changes.facts();
    return { changedFiles, notCovered };
  }

  // The first turn after --continue or /resume learns from the log what earlier turns changed. If
  // the last of them was killed, this returns the changes that it had no time to log.
  function catchUp(view: Event[]): FileChange[] | undefined {
    if (hasSeenTask) return undefined;
    const logged = view.flatMap((event) =>
      event.type === "changed" && event.by !== "others" ? event.files : [],
    );
    const missed = findMissed(view, logged, place);
    journal.recall([...logged, ...(missed ?? [])]);
    return missed;
  }

  // Returns the diff between two versions that the log names, if we or git still have both.
  function diffOfVersions({ path, before, after }: FileChange): string | undefined {
    versionNow(resolve(root, path), store.keep); // This keeps a copy of the file as it is now.
    return diffOf(store, { path, before: versionNamed(before), after: versionNamed(after) }).text;
  }

  function forget(): void {
    history.forget();
    journal.forget();
    hasSeenTask = false;
  }

  const { undo, diff } = history;
  const rollBack = () => attempt.rollBack(repository.look, beforeAttempts);
  const startTurn = () => add({ type: "task", text: "", tools: [] });
  const onlyForReleasedDays = { record, startTurn };
  return {
    ...{ root, diffOfVersions, add, during, duringCheck, lookForOtherEdits, catchUp, ofThisTurn },
    ...{ undo, diff, forget, prepareRollback, rollBack, ...onlyForReleasedDays },
  };
}
