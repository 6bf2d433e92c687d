// Keeps the tally: the totals of what the current turn has done and cost. It uses only the turn's
// events, so a live run and a replayed log produce the same result.
import type { Tool } from "../protocol/index.ts";
import type { Usage } from "../wire/index.ts";
import { type ChangeList, keepChangeList } from "./change-list.ts";
import type { Event } from "./events.ts";

// `subject` is the start of the action's first argument, such as its command or its path.
export type Refused = { tool: string; subject: string; reason: string };

export type Totals = {
  startedAt: number;
  steps: number;
  usage: Usage;
  refused: Refused[];
  changes: ChangeList;
  ranCommand: boolean;
  advice?: Extract<Event, { text: string }>; // Our latest advice on how to write a reply.
  // With --attempts, the fields below start again for each attempt.
  worked: boolean; // The model wrote or ran something.
  planned: boolean; // The model set the todo list.
  rejections: number;
  lastCheckFailed: boolean;
  isChecked: boolean; // The gate has looked at the files, and they have not changed since.
  verified: boolean | null; // This is null unless the check ran on the files as they are now.
};

const NEW_ATTEMPT = {
  worked: false,
  planned: false,
  rejections: 0,
  lastCheckFailed: false,
  isChecked: false,
  verified: null,
};

export function emptyTotals(): Totals {
  const cost = { startedAt: Date.now(), steps: 0, usage: noUsage(), advice: undefined };
  return { ...cost, refused: [], changes: keepChangeList(), ranCommand: false, ...NEW_ATTEMPT };
}

// Only code from an earlier release passes `_tools`, which is no longer needed.
export function keepTally(_tools?: Tool[]): Totals & { add: (event: Event) => void } {
  const tally = { ...emptyTotals(), add };
  let isBetweenAttempts = false;

  function add(event: Event): void {
    if (event.type === "task") {
      Object.assign(tally, isBetweenAttempts ? NEW_ATTEMPT : emptyTotals());
      isBetweenAttempts = false;
    }
    if (event.type === "attempt") isBetweenAttempts = true;
    if (event.type === "reply") tally.steps++;
    if (event.type === "usage" || event.type === "subagent") addUsage(tally.usage, event.usage);
    if (event.type === "unusable" || event.type === "hint") tally.advice = event;
    if (event.type === "observation" && event.teachesTags) tally.advice = event;
    if (event.type === "verdict") addVerdict(event);
    if (event.type === "observation") addObservation(event);
    if (event.type === "watch" || event.type === "changed") forgetCheck();
    if (event.type === "watch" && event.by === "shell") tally.ranCommand = true;
    tally.changes.add(event);
  }

  function addVerdict({ accepted, verified, tampered }: Extract<Event, { type: "verdict" }>): void {
    if (!accepted) tally.rejections++;
    if (verified === null && !tampered) return; // This verdict says nothing about the files.
    tally.isChecked = true;
    tally.verified = verified;
    tally.lastCheckFailed = verified === false;
  }

  function addObservation(event: Extract<Event, { type: "observation" }>): void {
    if (event.status === "refused") {
      const [reason] = event.text.split("\n", 1);
      tally.refused.push({ tool: event.tool, subject: event.subject ?? "", reason });
    }
    if (event.isPlan) tally.planned = true;
    if (event.effect === "shell") tally.ranCommand = true;
    if (!event.effect) return;
    tally.worked = true;
    forgetCheck();
  }

  // Once the files may have changed, the last check's result is no longer known to be true.
  function forgetCheck(): void {
    tally.isChecked = false;
    tally.verified = null;
  }

  return tally;
}

export function noUsage(): Usage {
  return { input: 0, cached: 0, output: 0 };
}

export function addUsage(sum: Usage, more = noUsage()): void {
  sum.input += more.input;
  sum.cached += more.cached;
  sum.output += more.output;
}
