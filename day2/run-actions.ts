// Runs a reply's actions. Whatever goes wrong becomes an observation, for the model to put right.

import type { Action } from "./action.ts";
import type { Agent } from "./agent.ts";
import type { Observation } from "./observation.ts";
import { checkArgs, type Tool, usage } from "./tool.ts";

export async function runActions(agent: Agent, actions: Action[], signal: AbortSignal) {
  const observations: Observation[] = [];
  for (const action of actions) {
    const observation = { tool: action.tool, ...(await run(agent.tools, action, signal)) };
    agent.emit({ type: "observation", ...observation });
    observations.push(observation);
  }
  return observations;
}

type Result = Omit<Observation, "tool">;

async function run(tools: Tool[], action: Action, signal: AbortSignal): Promise<Result> {
  const tool = tools.find(({ name }) => name === action.tool);
  if (!tool) return refused(`No such tool. Use one of these:\n${tools.map(usage).join("\n")}`);
  const problem = action.problem ?? checkArgs(tool, action.args);
  if (problem) return refused(`${problem} Usage:\n${usage(tool)}`);
  try {
    return { status: "ok", text: await tool.run(action.args, signal) };
  } catch (error) {
    return { status: "failed", text: (error as Error).message };
  }
}

function refused(text: string): Result {
  return { status: "refused", text };
}
