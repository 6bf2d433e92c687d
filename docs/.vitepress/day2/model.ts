// Replaces day2/model.ts in the browser: the visitor writes each reply, so no request is sent.
import { tools } from "../../../day2/tools.ts";
import * as protocol from "../../../kit/protocol/index.ts";
import type { Model } from "../../../kit/wire/index.ts";
import { visitor } from "./setup.ts";

const askVisitor: Model = async (messages, signal, onPiece) => {
  const text = await visitor.reply(messages, signal);
  onPiece({ type: "text", text });
  return { text, cut: false };
};

export const ask = protocol.withoutInvention(askVisitor, tools);
