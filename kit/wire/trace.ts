// Wraps a model to show each request's new messages, and the reply as the model wrote it.
import type { Model, OnPiece } from "./model.ts";

export function withTrace(model: Model): Model {
  let previous: string[] = [];
  return async (messages, signal, onPiece, options) => {
    const shown = messages.map(({ role, content }) => `[${role}] ${textOf(content)}`);
    const firstNew = shown.findIndex((line, i) => line !== previous[i]);
    const fresh = firstNew < 0 ? [] : shown.slice(firstNew);
    previous = shown;
    const heading = `--> request: ${messages.length} messages, ${fresh.length} new`;
    onPiece({ type: "notice", text: [heading, ...fresh].join("\n") });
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

// A message with images is a list of parts.
function textOf(content: string | { text?: string }[]): string {
  if (typeof content === "string") return content;
  return content.map((part) => part.text ?? "(an image)").join("\n");
}
