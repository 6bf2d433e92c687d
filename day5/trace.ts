// Wraps a model to show what goes over the wire: each request's new messages, and the raw reply.
import type { Message, Model } from "./model.ts";
import type { Screen } from "./screen.ts";

export function withTrace(model: Model, screen: Screen): Model {
  let sent: Message[] = [];
  return async function* (messages, signal) {
    const firstNew = messages.findIndex((message, i) => message.content !== sent[i]?.content);
    const fresh = firstNew < 0 ? [] : messages.slice(firstNew);
    sent = messages;
    screen.line("note", `--> request: ${messages.length} messages, ${fresh.length} new`);
    for (const { role, content } of fresh) screen.line("note", `[${role}] ${content}`);
    let raw = "";
    try {
      for await (const piece of model(messages, signal)) {
        if (piece.type === "text") raw += piece.text;
        yield piece;
      }
    } finally {
      screen.line("note", `<-- reply: ${raw}`);
    }
  };
}
