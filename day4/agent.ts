// The agent: decides what happens between the user's message and the answer.
import * as memory from "../kit/memory/index.ts";
import * as protocol from "../kit/protocol/index.ts";
import type { Outcome } from "../kit/turn/index.ts";
import * as turn from "../kit/turn/index.ts";
import { runActions } from "./actions.ts";
import { remember } from "./log.ts";
import { correction } from "./prompt.ts";
import { settings } from "./setup.ts";
import { parse } from "./tags.ts";
import { tools } from "./tools.ts";
import { askWithinWindow } from "./window.ts";

export async function respond(task: string, signal: AbortSignal): Promise<Outcome> {
  await startTurn(task, signal);
  const progress = turn.watchProgress();
  for (let step = 1; step <= settings.maxSteps; step++) {
    remember({ type: "step", step });
    let reply = await askWithinWindow(signal);
    reply = protocol.tidy(reply, tools); // This repairs small mistakes in the tags.
    const { actions, answer } = parse(reply);
    const called = actions.map((action) => action.tool);
    remember({ type: "reply", text: reply.text, tools: called });

    if (reply.problem) {
      remember({ type: "unusable", text: correction(reply.problem) });
    } else if (actions.length > 0) {
      await runActions(actions, signal); // This logs each observation as it arrives.
    } else {
      return turn.answered(answer, reply);
    }

    const reason = progress.reasonToStop(reply);
    if (reason) return { status: "unfinished", reason };
  }
  return { status: "unfinished", reason: `No answer in ${settings.maxSteps} steps (--max-steps).` };
}

// A file that the task names, as in "Fix @src/a.js", is read before the first step.
async function startTurn(task: string, signal: AbortSignal): Promise<void> {
  const named = memory.filesNamedIn(task, settings.root);
  const reads = named.map((path) => ({ tool: "read_file", body: JSON.stringify({ path }) }));
  remember({ type: "task", text: task, tools: reads.map((action) => action.tool) });
  await runActions(reads, signal);
}
