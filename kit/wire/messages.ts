// Makes user and assistant messages alternate, because many servers require that.
import type { Echo, Message, NativeMessage } from "./model.ts";

export const NO_ANSWER = "(This turn ended without an answer.)";
const INTERRUPTED = "(A new message arrived before my next step.)";

// Joins consecutive messages that have the same role into one message.
export function joinNeighbours(messages: Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (last?.role !== message.role || message.sent) {
      joined.push({ ...message });
      continue;
    }
    last.content += `\n${message.content}`;
    if (message.images) last.images = [...(last.images ?? []), ...message.images];
  }
  return joined;
}

// A turn that failed left no reply, or an empty one. This puts a note in its place.
// Mistral also needs a reply between a tool's result and the user's next message.
export function fillMissingReplies(messages: Message[]): Message[] {
  const filled: Message[] = [];
  for (const message of messages) {
    if (message.content.trim() === "" && message.role !== "tool") continue;
    const before = filled.at(-1)?.role;
    if (message.role === "user" && (before === "user" || before === "tool")) {
      filled.push({ role: "assistant", content: before === "user" ? NO_ANSWER : INTERRUPTED });
    }
    filled.push(message);
  }
  return filled;
}

// Wraps a function-calling message that must be sent unchanged. Its calls and schemas are also
// copied into `content`, so that token counts, --trace and compaction include them.
export function asSent(sent: NativeMessage, echo?: Echo): Message {
  const fields = sent.tools ?? sent.tool_calls;
  const content = fields ? `${sent.content}\n${JSON.stringify(fields)}`.trim() : sent.content;
  return { role: sent.role, content, echo, sent };
}
