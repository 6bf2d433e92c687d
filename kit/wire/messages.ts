// Keeps the roles of a request alternating, since many servers refuse two in a row from one role.
import type { Echo, Message, NativeMessage } from "./model.ts";

export const NO_ANSWER = "(This turn ended without an answer.)";

// Makes one message of each run of messages from one role.
export function joinNeighbours(messages: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (last?.role === message.role && !message.sent) last.content += `\n${message.content}`;
    else joined.push({ ...message });
  }
  return joined;
}

// A turn that failed left no reply, or an empty one. This puts a note in its place.
export function fillMissingReplies(messages: Message[]): Message[] {
  const filled: Message[] = [];
  for (const message of messages) {
    if (message.content.trim() === "" && message.role !== "tool") continue;
    if (message.role === "user" && filled.at(-1)?.role === "user") {
      filled.push({ role: "assistant", content: NO_ANSWER });
    }
    filled.push(message);
  }
  return filled;
}

// Wraps a message that is to go on the wire as it is. Its calls and schemas become text too, so that
// they are counted, traced and summarised with the rest.
export function asSent(sent: NativeMessage, echo?: Echo): Message {
  const fields = sent.tools ?? sent.tool_calls;
  const content = fields ? `${sent.content}\n${JSON.stringify(fields)}`.trim() : sent.content;
  return { role: sent.role, content, echo, sent };
}
