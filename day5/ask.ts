// Sends the conversation to the model, and gathers the streamed pieces into one reply.
import type { Agent } from "./agent.ts";
import { watchForInvention } from "./invention.ts";
import type { Message, Usage } from "./model.ts";

export type Reply = { text: string; cut: boolean; usage?: Usage };

export async function ask(agent: Agent, history: Message[], signal: AbortSignal): Promise<Reply> {
  // The model remembers nothing, so every request carries the whole conversation.
  const messages: Message[] = [{ role: "system", content: agent.system }, ...history];
  let reply: Reply = { text: "", cut: false };
  let invents = watchForInvention(agent.tools);
  for await (const piece of agent.model(messages, signal)) {
    agent.emit(piece);
    if (piece.type === "retry") {
      reply = { text: "", cut: false };
      invents = watchForInvention(agent.tools);
    }
    if (piece.type === "text") reply.text += piece.text;
    if (piece.type === "cut") reply.cut = true;
    if (piece.type === "usage") reply.usage = piece.usage;
    if (piece.type === "text" && invents(piece.text)) {
      agent.emit({ type: "notice", text: "The model began to invent an observation: cut off." });
      break;
    }
  }
  return reply;
}
