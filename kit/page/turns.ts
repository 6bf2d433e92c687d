// Splits a log into turns, and works out each turn's facts with the same tally that a live run uses.
import type { Event, FileChange, Outcome, Totals } from "../turn/index.ts";
import { keepChangeList, keepTally } from "../turn/index.ts";

export type Log = {
  id: string;
  folder: string;
  workspace: string;
  events: Logged[];
  warnings: string[];
};
type Logged = Event & { at?: number };

export type Turn = {
  task: string;
  attempts: Logged[][]; // Without --attempts there is only one.
  after: Logged[]; // These came between this turn's end and the next turn, as /undo does.
  tally: Totals;
  outcome?: Outcome;
  oldChanges?: Event;
  wasKilled: boolean; // It has no end, and another turn follows it.
  recordsChanges: boolean; // Only the final agent, in a recent release, logs its changes.
};

export function turnsOf(events: Logged[]): Turn[] {
  const groups: Logged[][] = [];
  let isBetweenAttempts = false;
  for (const event of events) {
    if (event.type === "task") {
      // The run that resumed a killed turn has found the changes that the turn could not log.
      if (event.missed?.length) groups.at(-1)?.push(foundAfterKill(event.missed));
      if (!isBetweenAttempts || event.missed) groups.push([]);
    }
    if (event.type === "task" || event.type === "attempt")
      isBetweenAttempts = event.type !== "task";
    groups.at(-1)?.push(event);
  }
  return groups.map((group, i) => toTurn(group, i < groups.length - 1));
}

function foundAfterKill(files: FileChange[]): Event {
  const notCovered = `exactly what the last action changed, since the program was killed while it \
ran. Files changed since then are compared with the last commit, so may include your own edits`;
  return { type: "changed", by: "shell", files, notCovered };
}

function toTurn(events: Logged[], hasNext: boolean): Turn {
  const end = events.find((event) => event.type === "end");
  const own = end ? events.slice(0, events.indexOf(end) + 1) : events;
  const tally = keepTally();
  const oldChanges = oldChangesIn(events);
  const attempts: Logged[][] = [[]];
  for (const event of own) {
    tally.add(event);
    if (event.type === "attempt") attempts.push([]);
    attempts[attempts.length - 1].push(event);
  }
  if (oldChanges) tally.changes.add(oldChanges);
  const task = events[0] as Extract<Event, { type: "task" }>;
  const ending = { outcome: end?.outcome, wasKilled: !end && hasNext };
  const recordsChanges = task.baseline !== undefined;
  const after = events.slice(own.length);
  return { task: task.text, attempts, after, tally, ...ending, recordsChanges, oldChanges };
}

// An older release logged only the changed files' names when a turn ended, and each edit's diff.
function oldChangesIn(events: Logged[]): Event | undefined {
  if (events.some(({ type }) => type === "watch")) return undefined;
  const end = events.find((event) => event.type === "end");
  const lastAttempt = events.slice(events.findLastIndex(({ type }) => type === "task"));
  const edited = lastAttempt.flatMap((event, i) => {
    const action = event.type === "edited" && lastAttempt[i - 1];
    return action && action.type === "action" ? String(Object.values(action.args)[0]) : [];
  });
  const paths = end?.changedFiles ?? [...new Set(edited)];
  const note = "An older release wrote this log, so look for the diffs in the steps.";
  const files = paths.map((path) => ({ path, before: `${events[0].at}`, after: "newer", note }));
  return { type: "changed", by: "tool", files, notCovered: end?.notCovered };
}

// This is the net change of all the turns together, including what /undo did between them.
export function changesOf(turns: Turn[]) {
  const changes = keepChangeList();
  for (const { oldChanges, attempts, after } of turns) {
    for (const event of [oldChanges ?? [], ...attempts, after].flat()) changes.add(event);
  }
  return changes;
}
