// Decides what happens in a turn.
import { ask } from "./ask.ts";
import type { Listener, Outcome } from "./events.ts";
import type { Message, Model } from "./model.ts";

export type Agent = {
  model: Model;
  system: string;
  history: Message[];
  emit: Listener;
};

const CUT = "The token limit cut the reply short. Raise --max-tokens.";

export async function respond(agent: Agent, task: string, signal: AbortSignal): Promise<Outcome> {
  const { history } = agent;
  history.push({ role: "user", content: task });

  const reply = await ask(agent, history, signal);
  const answer = reply.text.trim();
  if (!answer) return { status: "unfinished", reason: reply.cut ? CUT : "The reply was empty." };
  history.push({ role: "assistant", content: answer });
  return reply.cut ? { status: "unfinished", reason: CUT, answer } : { status: "done", answer };
}
