// The agent: decides what happens between the user's message and the answer.
import { rewriteSteps } from "../extras/rewrite.ts";
import * as memory from "../kit/memory/index.ts";
import * as protocol from "../kit/protocol/index.ts";
import type { Outcome } from "../kit/turn/index.ts";
import * as turn from "../kit/turn/index.ts";
import { runActions } from "./actions.ts";
import { gate, MAX_REJECTIONS, runFinalCheck } from "./gate.ts";
import { changes, remember, tally, view } from "./log.ts";
import { correction, READ_ONLY } from "./prompt.ts";
import { takeBaseline } from "./protect.ts";
import { settings, terminal, workspace } from "./setup.ts";
import { parse } from "./tags.ts";
import { tools } from "./tools.ts";
import { askWithinWindow } from "./window.ts";

// --rewrite has its own loop, in extras/rewrite.ts. These are the parts of ours that it needs.
const steps = { ask: askWithinWindow, runActions, runCheck: runFinalCheck };
const forRewrite = { settings, workspace, tools, tally, remember, ...steps };

export async function respond(task: string, signal: AbortSignal): Promise<Outcome> {
  await startTurn(task, signal);
  try {
    return await (settings.rewrite ? rewriteSteps(forRewrite, signal) : runSteps(signal));
  } finally {
    await runFinalCheck(signal); // `finally` runs after an answer, the step limit or an error.
  }
}

async function runSteps(signal: AbortSignal): Promise<Outcome> {
  const progress = turn.watchProgress(tools, tally);
  for (let step = 1; step <= settings.maxSteps; step++) {
    for (const text of terminal.takeMessages(signal)) remember({ type: "steer", text });
    remember({ type: "step", step });
    let reply = await askWithinWindow(signal);
    reply = protocol.tidy(reply, tools); // This repairs small mistakes in the tags.
    if (reply.ticked) remember({ type: "todos", text: reply.ticked });
    const { actions, answer } = parse(reply);
    const called = actions.map((action) => action.tool);
    remember({ type: "reply", text: reply.text, tools: called, echo: reply.echo });

    if (reply.problem) {
      remember({ type: "unusable", text: correction(reply.problem) });
    } else if (actions.length > 0) {
      const observations = await runActions(actions, signal); // This also logs them.
      const warning = progress.warnOfRepeat(actions, observations);
      if (warning) remember({ type: "warning", text: warning });
    } else {
      const verdict = await gate(signal);
      remember({ type: "verdict", ...verdict });
      if (verdict.accepted) return turn.answered(answer, reply);
      const reason = `The gate rejected the answer. ${verdict.reason}`;
      if (tally.rejections === MAX_REJECTIONS) return { status: "unfinished", reason };
      const hint = progress.hintAfter(reply);
      if (hint) remember({ type: "hint", text: hint });
    }

    const reason = progress.reasonToStop(reply);
    if (reason) return { status: "unfinished", reason };
  }
  return { status: "unfinished", reason: `No answer in ${settings.maxSteps} steps (--max-steps).` };
}

// A file that the task names, as in "Fix @src/a.js", is read before the first step.
async function startTurn(task: string, signal: AbortSignal): Promise<void> {
  const named = memory.filesAndImagesIn(task, settings.root);
  const reads = named.map((path) => ({ tool: "read_file", body: JSON.stringify({ path }) }));
  const text = task + settings.pipedData;
  const baseline = takeBaseline();
  const missed = changes.catchUp(view); // If the last run was killed, it may have changed files.
  remember({ type: "task", text, tools: reads.map((action) => action.tool), baseline, missed });
  await runActions(reads, signal);
  if (settings.readOnly) remember({ type: "mode", text: READ_ONLY });
}
