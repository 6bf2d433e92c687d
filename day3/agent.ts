// The agent: decides what happens between the user's message and the answer.
import * as protocol from "../kit/protocol/index.ts";
import type { Outcome } from "../kit/turn/index.ts";
import * as turn from "../kit/turn/index.ts";
import type { Message } from "../kit/wire/index.ts";
import { runActions } from "./actions.ts";
import { ask } from "./model.ts";
import { correction, SYSTEM } from "./prompt.ts";
import { settings, terminal, workspace } from "./setup.ts";
import { formatObservation, parse } from "./tags.ts";
import { tools } from "./tools.ts";

// The model remembers nothing between requests, so we send it the whole conversation every time.
const history: Message[] = [{ role: "system", content: SYSTEM }];

export function forget(): void {
  history.splice(1);
}

export async function respond(task: string, signal: AbortSignal): Promise<Outcome> {
  history.push({ role: "user", content: task });

  const progress = turn.watchProgress();
  for (let step = 1; step <= settings.maxSteps; step++) {
    terminal.show({ type: "step", step });
    let reply = await ask(history, signal, terminal.show);
    workspace.noteCarried(history); // The model has now seen the files that are in the history.
    reply = protocol.tidy(reply, tools); // This repairs small mistakes in the tags.
    const { actions, answer } = parse(reply);
    history.push({ role: "assistant", content: reply.text });

    if (reply.problem) {
      history.push({ role: "user", content: correction(reply.problem) });
      terminal.show({ type: "unusable", text: correction(reply.problem) });
    } else if (actions.length > 0) {
      const observations = await runActions(actions, signal);
      history.push({ role: "user", content: observations.map(formatObservation).join("\n") });
    } else {
      return turn.answered(answer, reply);
    }

    const reason = progress.reasonToStop(reply);
    if (reason) return { status: "unfinished", reason };
  }
  return { status: "unfinished", reason: `No answer in ${settings.maxSteps} steps (--max-steps).` };
}
