// Sets a high max_tokens so that Claude has room to reason, and lowers it if the server rejects it.
import { type Endpoint, type Model, ModelError } from "./model.ts";

const FIRST_TOKENS = 64_000; // Reasoning tokens count towards max_tokens.
const FEWEST_TOKENS = 4096;

// A max_tokens that the user has set is never changed.
export function withRoomToThink(model: Model, endpoint: Endpoint): Model {
  let tokens = FIRST_TOKENS;
  return async (messages, signal, onPiece, options = endpoint.options) => {
    if (options.max_tokens) return model(messages, signal, onPiece, options);
    while (true) {
      try {
        return await model(messages, signal, onPiece, { ...options, max_tokens: tokens });
      } catch (error) {
        if (!objectsToLimit(error) || tokens <= FEWEST_TOKENS) throw error;
        tokens = lowered(tokens, error.body);
      }
    }
  };
}

function objectsToLimit(error: unknown): error is ModelError {
  if (!(error instanceof ModelError) || error.kind === "passing") return false;
  return /max.?(output.|completion.)?tokens|output tokens/i.test(error.body);
}

// The server usually names its limit: "max_tokens: 64000 > 8192, which is the maximum".
function lowered(tokens: number, objection: string): number {
  const numbers = (objection.match(/(?<![\w-])\d{4,}\b/g) ?? []).map(Number);
  const limits = numbers.filter((number) => number < tokens && number >= FEWEST_TOKENS / 4);
  if (limits.length > 0) return Math.max(...limits);
  return Math.max(FEWEST_TOKENS, Math.floor(tokens / 2));
}
