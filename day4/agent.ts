// Decides what happens in a turn.

import { attachments } from "./attach.ts";
import type { Listener, Outcome } from "./events.ts";
import type { Session } from "./memory/session.ts";
import type { Window } from "./memory/tokens.ts";
import { askWithinWindow } from "./memory/window.ts";
import type { Model } from "./model.ts";
import { parse } from "./parse.ts";
import { correction } from "./prompt.ts";
import { runActions } from "./run-actions.ts";
import type { Tool } from "./tool.ts";

export type Agent = {
  model: Model;
  system: string;
  session: Session;
  window: Window;
  root: string;
  tools: Tool[];
  maxSteps: number;
  key: string; // masked in observations
  emit: Listener;
};

const CUT = "The token limit cut the reply short. Raise --max-tokens.";
const MAX_UNUSABLE = 3; // replies in a row

export async function respond(agent: Agent, task: string, signal: AbortSignal): Promise<Outcome> {
  const attached = attachments(agent.root, task);
  agent.emit({ type: "task", text: task, tools: attached.map(({ tool }) => tool) });
  await runActions(agent, attached, signal);

  let unusable = 0;
  for (let step = 1; step <= agent.maxSteps; step++) {
    agent.emit({ type: "step", step });
    const { text, cut } = await askWithinWindow(agent, signal);
    const reply = parse(text, agent.tools, cut);
    const tools = reply.type === "actions" ? reply.actions.map(({ tool }) => tool) : [];
    agent.emit({ type: "reply", text: reply.kept, tools });
    unusable = reply.type === "unusable" ? unusable + 1 : 0;

    if (reply.type === "actions") {
      await runActions(agent, reply.actions, signal);
    } else if (reply.type === "answer") {
      if (cut) return { status: "unfinished", reason: CUT, answer: reply.answer };
      return { status: "done", answer: reply.answer };
    } else {
      agent.emit({ type: "unusable", text: correction(reply.problem) });
      const reason = cut ? CUT : `The model sent ${unusable} unusable replies in a row.`;
      if (unusable === MAX_UNUSABLE) return { status: "unfinished", reason };
    }
    signal.throwIfAborted();
  }
  return { status: "unfinished", reason: `No answer in ${agent.maxSteps} steps (--max-steps).` };
}
