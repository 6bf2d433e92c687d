// Runs the actions in a reply. An error becomes an observation too, so the model can correct itself.
import type { Action, Observation } from "../kit/protocol/index.ts";
import * as protocol from "../kit/protocol/index.ts";
import { remember, view } from "./log.ts";
import { ACTIONS } from "./prompt.ts";
import { project, workspace } from "./setup.ts";
import { readArgs } from "./tags.ts";
import { tools } from "./tools.ts";

export async function runActions(actions: Action[], signal: AbortSignal): Promise<Observation[]> {
  const runSafely = protocol.inSafeOrder(run, actions, tools);
  const observations: Observation[] = [];
  for (const action of actions) {
    const observation = await runSafely(action, signal);
    observation.text = workspace.maskAndClip(observation.text);
    remember({ type: "observation", ...observation });
    for (const rules of project.rulesFor(action, view, tools)) remember(rules);
    observations.push(observation);
  }
  return observations;
}

async function run(action: Action, signal: AbortSignal): Promise<Observation> {
  try {
    const tool = tools.find((tool) => tool.name === action.tool);
    if (!tool) throw new protocol.WrongCall("No such tool.", ACTIONS);
    protocol.checkArgs(tool, action.body); // This throws if an argument is wrong or missing.
    const args = readArgs(action.body);
    remember({ type: "action", tool: action.tool, args }); // Log it first, in case we crash.
    const text = String(await tool.run(args, signal));
    return { tool: action.tool, status: "ok", text };
  } catch (error) {
    return protocol.failure(action.tool, error);
  }
}
