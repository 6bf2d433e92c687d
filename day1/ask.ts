// Sends the conversation to the model, and gathers the streamed pieces into one reply.
import type { Agent } from "./agent.ts";
import type { Message } from "./model.ts";

export type Reply = { text: string; cut: boolean };

export async function ask(agent: Agent, history: Message[], signal: AbortSignal): Promise<Reply> {
  // The model remembers nothing, so every request carries the whole conversation.
  const messages: Message[] = [{ role: "system", content: agent.system }, ...history];
  const reply: Reply = { text: "", cut: false };
  for await (const piece of agent.model(messages, signal)) {
    agent.emit(piece);
    if (piece.type === "text") reply.text += piece.text;
    if (piece.type === "cut") reply.cut = true;
  }
  return reply;
}
