// Measures text in tokens, without a tokenizer.
import type { Message } from "../model.ts";

// A Chinese character is three bytes and about one token. Counting characters would miss that.
export const BYTES_PER_TOKEN = 3;
const TOKENS_PER_MESSAGE = 4;

export type Window = {
  tokens: number;
  scale: number; // the server's count of the last request, divided by our estimate of it
  warned?: boolean;
};

export function estimate(...parts: (string | Message[])[]): number {
  let tokens = 0;
  for (const part of parts) {
    for (const { content } of typeof part === "string" ? [{ content: part }] : part) {
      tokens += Buffer.byteLength(content) / BYTES_PER_TOKEN + TOKENS_PER_MESSAGE;
    }
  }
  return Math.ceil(tokens);
}
