// Runs a reply's actions. Whatever goes wrong becomes an observation, for the model to put right.

import type { Action } from "./action.ts";
import type { Agent } from "./agent.ts";
import { clip, MASK, OBSERVATION_BYTES } from "./clip.ts";
import type { Observation } from "./observation.ts";
import { checkArgs, Refusal, type Tool, usage } from "./tool.ts";

const SKIPPED = "Skipped: an earlier change in this reply failed. Send it again if you need it.";
const SHORTEST_KEY = 8; // a stand-in such as "none" is no secret, and masking it would garble files

export async function runActions(agent: Agent, actions: Action[], signal: AbortSignal) {
  const observations: Observation[] = [];
  const reads = (action?: Action) =>
    agent.tools.find(({ name }) => name === action?.tool)?.readOnly;
  let skipping = false;
  for (const waiting = [...actions]; waiting.length > 0; ) {
    // Neighbours that only read run together. A change runs alone, since order matters to it.
    const batch = waiting.splice(0, 1);
    while (reads(batch[0]) && reads(waiting[0])) batch.push(...waiting.splice(0, 1));
    for (const { tool, args } of batch) agent.emit({ type: "action", tool, args });
    const running = batch.map((action) =>
      skipping ? refused(SKIPPED) : run(agent.tools, action, signal),
    );
    for (const [i, { status, text }] of (await Promise.all(running)).entries()) {
      const observation = { tool: batch[i].tool, status, text: makeSafe(text, agent.key) };
      agent.emit({ type: "observation", ...observation });
      observations.push(observation);
      if (status !== "ok" && !reads(batch[i])) skipping = true;
    }
  }
  return observations;
}

type Result = Omit<Observation, "tool">;

async function run(tools: Tool[], action: Action, signal: AbortSignal): Promise<Result> {
  if (signal.aborted) return refused("Not run: the user interrupted.");
  const tool = tools.find(({ name }) => name === action.tool);
  if (!tool) return refused(`No such tool. Use one of these:\n${tools.map(usage).join("\n")}`);
  const problem = action.problem ?? checkArgs(tool, action.args);
  if (problem) return refused(`${problem} Usage:\n${usage(tool)}`);
  try {
    return { status: "ok", text: await tool.run(action.args, signal) };
  } catch (error) {
    if (error instanceof Refusal) return refused(error.message);
    return { status: "failed", text: (error as Error).message };
  }
}

export function makeSafe(text: string, key: string): string {
  return clip(key.length < SHORTEST_KEY ? text : text.replaceAll(key, MASK), OBSERVATION_BYTES);
}

function refused(text: string): Result {
  return { status: "refused", text };
}
