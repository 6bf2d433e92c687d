// Wraps a model to show each request's new messages, and the reply as the model wrote it.
import type { Message, Model, OnPiece } from "./model.ts";

export function withTrace(model: Model): Model {
  let previous: Message[] = [];
  return async (messages, signal, onPiece, options) => {
    const firstNew = messages.findIndex((message, i) => message.content !== previous[i]?.content);
    const fresh = firstNew < 0 ? [] : messages.slice(firstNew);
    previous = messages;
    const heading = `--> request: ${messages.length} messages, ${fresh.length} new`;
    const lines = fresh.map(({ role, content }) => `[${role}] ${content}`);
    onPiece({ type: "notice", text: [heading, ...lines].join("\n") });
    let text = "";
    const collect: OnPiece = (piece) => {
      if (piece.type === "text") text += piece.text;
      onPiece(piece);
    };
    try {
      const reply = await model(messages, signal, collect, options);
      for (const { name, json } of reply.calls ?? []) text += `\n(native call: ${name} ${json})`;
      return reply;
    } finally {
      onPiece({ type: "notice", text: `<-- reply: ${text}` });
    }
  };
}
