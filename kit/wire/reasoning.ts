// Sends a model's earlier reasoning back to it, but only if the server requires that.
import type { Endpoint, Message, Options } from "./model.ts";

export type Detail = { type?: string; index?: number; text?: string; summary?: string };

const REQUIRES_IT = /kimi-?(k3|k2\.7|k2-thinking)/i;
const REQUIRES_IT_WITH_TOOLS = /deepseek|kimi|glm/i;
const IS_MISSING = /missing|required|passed back/i;
const NO_REASONING = " "; // These servers need the field even if there was no reasoning.

export function watchReasoning(endpoint: Endpoint) {
  const learnt = new Map<string, boolean>(); // Whether each model needs it, learnt from errors.
  function isWanted(options: Options): boolean {
    const byName = options.tools ? REQUIRES_IT_WITH_TOOLS : REQUIRES_IT;
    return learnt.get(endpoint.model) ?? byName.test(endpoint.model);
  }

  function fieldsFor({ echo }: Message, options: Options) {
    return isWanted(options) ? { reasoning_content: echo?.reasoning || NO_REASONING } : {};
  }

  // Returns true if the server's error shows that we guessed wrongly. This happens once per model.
  function learnFrom(objection: string, options: Options): boolean {
    if (!objection.includes("reasoning_content") || learnt.has(endpoint.model)) return false;
    const isRequired = IS_MISSING.test(objection);
    if (isRequired === isWanted(options)) return false;
    learnt.set(endpoint.model, isRequired);
    return true;
  }

  return { fieldsFor, learnFrom };
}

// Joins the streamed parts of one reasoning block. Its signature arrives with the last part.
export function addDetail(details: Detail[], part: Detail): void {
  const last = details.at(-1);
  const field = last?.text === undefined ? "summary" : "text";
  const goesOn =
    last?.[field] !== undefined && last.type === part.type && last.index === part.index;
  if (goesOn) Object.assign(last, part, { [field]: last[field] + (part[field] ?? "") });
  else details.push(part);
}
