// Reads the server's finish reason, such as "stop" or "length", to tell if a reply is complete.
import { type Ending, type Endpoint, ModelError, type OnPiece } from "./model.ts";

const MOST_CHARS_PER_TOKEN = 8; // Prose has about 4, and deeply indented code has more.

const NORMAL = /^(stop|stop_sequence|end|end_turn|eos|eos_token|complete|completed)$/i;
const CALLED = /^(tool_calls?|tool_use|function_call)$/i;
const MALFORMED_CALL = /(malformed|unexpected)_(function|tool)_call/i;
const TOKEN_LIMIT = /^(length|max_tokens|max_output_tokens)$/i;
const FULL_WINDOW = /context_(window|length)|model_length/i;
const FILTERED = /filter|refusal|sensitive|safety|prohibited/i; // For example "content_filter".
const SERVER_FAULT = /error|insufficient/i; // For example "insufficient_system_resource".

// A reply that is longer than the context window is treated as endless, and we stop reading it.
export function longestReplyChars(endpoint: Endpoint): number {
  return endpoint.windowTokens * MOST_CHARS_PER_TOKEN;
}

export const ENDLESS: Ending = { cut: true, filledWindow: true };

// Throws if the finish reason means that the reply cannot be used.
export function endingOf(finish: string): Ending {
  const gaveUp = `The server stopped the reply early (finish reason: ${finish}).`;
  if (!finish) throw new ModelError("passing", "The stream ended before the reply was complete.");
  if (NORMAL.test(finish)) return { cut: false };
  if (CALLED.test(finish)) return { cut: false, lostCall: true }; // `tidy` looks for the call.
  if (TOKEN_LIMIT.test(finish)) return { cut: true };
  if (MALFORMED_CALL.test(finish)) throw new ModelError("bad call", gaveUp);
  if (FULL_WINDOW.test(finish)) throw new ModelError("overflow", gaveUp);
  if (FILTERED.test(finish)) throw new ModelError("lasting", gaveUp);
  if (SERVER_FAULT.test(finish)) throw new ModelError("passing", gaveUp);
  return { cut: false, strangeEnd: finish };
}

export function announce(ending: Ending, onPiece: OnPiece): void {
  if (ending.cut) onPiece({ type: "cut" });
  if (ending.usage) onPiece({ type: "usage", usage: ending.usage });
}
