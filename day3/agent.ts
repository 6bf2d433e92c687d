// Decides what happens in a turn.

import { ask } from "./ask.ts";
import type { Listener, Outcome } from "./events.ts";
import type { Message, Model } from "./model.ts";
import { formatObservation } from "./observation.ts";
import { parse } from "./parse.ts";
import { correction } from "./prompt.ts";
import { runActions } from "./run-actions.ts";
import type { Tool } from "./tool.ts";

export type Agent = {
  model: Model;
  system: string;
  history: Message[];
  tools: Tool[];
  maxSteps: number;
  key: string; // masked in observations
  emit: Listener;
};

const CUT = "The token limit cut the reply short. Raise --max-tokens.";
const MAX_UNUSABLE = 3; // replies in a row

export async function respond(agent: Agent, task: string, signal: AbortSignal): Promise<Outcome> {
  const { history } = agent;
  history.push({ role: "user", content: task });

  let unusable = 0;
  for (let step = 1; step <= agent.maxSteps; step++) {
    agent.emit({ type: "step", step });
    const { text, cut } = await ask(agent, history, signal);
    const reply = parse(text, agent.tools, cut);
    history.push({ role: "assistant", content: reply.kept });
    unusable = reply.type === "unusable" ? unusable + 1 : 0;

    if (reply.type === "actions") {
      const observations = await runActions(agent, reply.actions, signal);
      history.push({ role: "user", content: observations.map(formatObservation).join("\n") });
    } else if (reply.type === "answer") {
      if (cut) return { status: "unfinished", reason: CUT, answer: reply.answer };
      return { status: "done", answer: reply.answer };
    } else {
      history.push({ role: "user", content: correction(reply.problem) });
      agent.emit({ type: "unusable", text: correction(reply.problem) });
      const reason = cut ? CUT : `The model sent ${unusable} unusable replies in a row.`;
      if (unusable === MAX_UNUSABLE) return { status: "unfinished", reason };
    }
    signal.throwIfAborted();
  }
  return { status: "unfinished", reason: `No answer in ${agent.maxSteps} steps (--max-steps).` };
}
