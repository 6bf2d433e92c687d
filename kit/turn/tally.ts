// Adds up what the current turn has done and cost, from its events.
import { findTool, hasKind, type Tool } from "../protocol/index.ts";
import type { Usage } from "../wire/index.ts";
import type { Event } from "./events.ts";
import { addUsage, noUsage } from "./usage.ts";

export type Totals = {
  startedAt: number;
  steps: number;
  usage: Usage;
  worked: boolean; // It wrote or ran something.
  ranCommand: boolean;
  planned: boolean; // It set the todo list.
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
    rejections: 0,
    verified: null,
  };
}

export function keepTally(tools: Tool[]): Totals & { add: (event: Event) => void } {
  const tally = { ...emptyTotals(), add };

  function add(event: Event): void {
    if (event.type === "task") Object.assign(tally, emptyTotals());
    if (event.type === "reply") tally.steps++;
    if (event.type === "usage") addUsage(tally.usage, event.usage);
    if (event.type === "verdict") {
      if (!event.accepted) tally.rejections++;
      tally.verified = event.verified ?? tally.verified;
    }
    if (event.type === "observation") {
      const tool = findTool(tools, event.tool);
      const tookEffect =
        event.status === "ok" || (event.status === "failed" && !tool?.failsCleanly);
      if (tookEffect && !tool?.readOnly) tally.worked = true;
      if (tookEffect && hasKind("shell", tool)) tally.ranCommand = true;
      if (tookEffect && tool?.isPlan) tally.planned = true;
    }
  }

  return tally;
}
