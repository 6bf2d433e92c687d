// Adds up what the current turn has done and cost, from its events.
import { findTool, hasKind, type Tool } from "../protocol/index.ts";
import type { Usage } from "../wire/index.ts";
import type { Event } from "./events.ts";
import { addUsage, noUsage } from "./usage.ts";

// `subject` is the start of the action's first argument, such as its command or its path.
export type Refused = { tool: string; subject: string; reason: string };

export type Totals = {
  startedAt: number;
  steps: number;
  usage: Usage;
  worked: boolean; // It wrote or ran something.
  ranCommand: boolean;
  planned: boolean; // It set the todo list.
  refused: Refused[];
  rejections: number;
  verified: boolean | null;
};

export function emptyTotals(): Totals {
  return {
    startedAt: Date.now(),
    steps: 0,
    usage: noUsage(),
    worked: false,
    ranCommand: false,
    planned: false,
    refused: [],
    rejections: 0,
    verified: null,
  };
}

export function keepTally(tools: Tool[]): Totals & { add: (event: Event) => void } {
  const tally = { ...emptyTotals(), add };
  let isAnotherAttempt = false;

  function add(event: Event): void {
    // The attempts of one turn share their cost, and nothing else.
    const { startedAt, steps, usage, refused } = tally;
    const cost = isAnotherAttempt ? { startedAt, steps, usage, refused } : {};
    if (event.type === "task") Object.assign(tally, emptyTotals(), cost);
    if (event.type === "task" || event.type === "attempt")
      isAnotherAttempt = event.type === "attempt";
    if (event.type === "reply") tally.steps++;
    if (event.type === "usage" || event.type === "subagent") addUsage(tally.usage, event.usage);
    if (event.type === "verdict") {
      if (!event.accepted) tally.rejections++;
      tally.verified = event.verified ?? tally.verified;
    }
    if (event.type === "observation") {
      if (event.status === "refused") {
        const [reason] = event.text.split("\n", 1);
        tally.refused.push({ tool: event.tool, subject: event.subject ?? "", reason });
      }
      const tool = findTool(tools, event.tool);
      const tookEffect =
        event.status === "ok" || (event.status === "failed" && !tool?.failsCleanly);
      if (tookEffect && !tool?.readOnly) tally.worked = true;
      if (tookEffect && (hasKind("shell", tool) || tool?.source)) tally.ranCommand = true;
      if (tookEffect && tool?.isPlan) tally.planned = true;
    }
  }

  return tally;
}
