// Decides what happens in a turn.

import { attachments } from "./attach.ts";
import type { Listener, Outcome } from "./events.ts";
import type { Gate } from "./gate.ts";
import type { Session } from "./memory/session.ts";
import type { Window } from "./memory/tokens.ts";
import { askWithinWindow } from "./memory/window.ts";
import type { Model } from "./model.ts";
import { parse } from "./parse.ts";
import { correction } from "./prompt.ts";
import { runActions } from "./run-actions.ts";
import { createRepeatCounter, STOP_AT, WARN_AT, WARNING } from "./stuck.ts";
import type { Tool } from "./tool.ts";
import type { Journal } from "./undo.ts";

export type Agent = {
  model: Model;
  system: string;
  session: Session;
  window: Window;
  root: string;
  tools: Tool[];
  maxSteps: number;
  key: string; // masked in observations
  gate: Gate;
  journal: Journal;
  emit: Listener;
};

const CUT = "The token limit cut the reply short. Raise --max-tokens.";
const MAX_UNUSABLE = 3; // replies in a row
const MAX_REJECTIONS = 2; // sent back to the model in one turn
const STUCK = `The model repeated an action ${STOP_AT} times with the same result.`;

export async function respond(agent: Agent, task: string, signal: AbortSignal): Promise<Outcome> {
  const attached = attachments(agent.root, task);
  agent.emit({ type: "task", text: task, tools: attached.map(({ tool }) => tool) });
  await runActions(agent, attached, signal);

  const countRepeats = createRepeatCounter();
  let rejections = 0;
  let unusable = 0;
  for (let step = 1; step <= agent.maxSteps; step++) {
    agent.emit({ type: "step", step });
    const { text, cut } = await askWithinWindow(agent, signal);
    const reply = parse(text, agent.tools, cut);
    const tools = reply.type === "actions" ? reply.actions.map(({ tool }) => tool) : [];
    agent.emit({ type: "reply", text: reply.kept, tools });
    unusable = reply.type === "unusable" ? unusable + 1 : 0;

    if (reply.type === "actions") {
      const repeats = countRepeats(reply.actions, await runActions(agent, reply.actions, signal));
      if (repeats === STOP_AT) return { status: "unfinished", reason: STUCK };
      if (repeats >= WARN_AT) agent.emit({ type: "warning", text: WARNING });
    } else if (reply.type === "answer") {
      if (cut) return { status: "unfinished", reason: CUT, answer: reply.answer };
      const verdict = await agent.gate(agent.emit, signal);
      agent.emit({ type: "verdict", ...verdict });
      if (verdict.accepted) return { status: "done", answer: reply.answer };
      const reason = `The gate rejected the answer. ${verdict.text}`;
      if (++rejections > MAX_REJECTIONS) return { status: "unfinished", reason };
    } else {
      agent.emit({ type: "unusable", text: correction(reply.problem) });
      const reason = cut ? CUT : `The model sent ${unusable} unusable replies in a row.`;
      if (unusable === MAX_UNUSABLE) return { status: "unfinished", reason };
    }
    signal.throwIfAborted();
  }
  return { status: "unfinished", reason: `No answer in ${agent.maxSteps} steps (--max-steps).` };
}
