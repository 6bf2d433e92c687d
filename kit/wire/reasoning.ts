// Sends a model's reasoning back to it if it requires that. Other servers refuse the field.
import type { Endpoint, Message } from "./model.ts";

const REQUIRES_IT = /kimi-?(k3|k2\.7|k2-thinking)/i;
const IS_MISSING = /missing|required|passed back/i;
const NO_REASONING = " "; // A message that had none must still have the field.

export function watchReasoning(endpoint: Endpoint) {
  const learnt = new Map<string, boolean>(); // What a server has said of each model.
  const isWanted = () => learnt.get(endpoint.model) ?? REQUIRES_IT.test(endpoint.model);

  function write({ echo, ...message }: Message) {
    if (message.role !== "assistant" || endpoint.api !== "openai" || !isWanted()) return message;
    return { ...message, reasoning_content: echo?.reasoning || NO_REASONING };
  }

  // Gives true if the server's objection has changed our mind, which it can do once for each model.
  function learnFrom(objection: string): boolean {
    if (!objection.includes("reasoning_content") || learnt.has(endpoint.model)) return false;
    const isRequired = IS_MISSING.test(objection);
    if (isRequired === isWanted()) return false;
    learnt.set(endpoint.model, isRequired);
    return true;
  }

  return { write, learnFrom };
}
