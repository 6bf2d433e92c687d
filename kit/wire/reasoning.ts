// Sends a model's earlier reasoning back to it, so that it remembers why it called a tool.
import type { Endpoint, Message, Options } from "./model.ts";

export type Detail = { type?: string; index?: number; text?: string; summary?: string };

const REQUIRES_IT = /kimi-?(k3|k2\.7|k2-thinking)/i;
const REQUIRES_IT_WITH_TOOLS = /deepseek|kimi|glm/i;
const USUAL_FIELD = "reasoning_content";
const IS_MISSING = /missing|required|passed back/i;
const NO_REASONING = " "; // These servers need the field even if there was no reasoning.

export function watchReasoning(endpoint: Endpoint) {
  const refusedFields = new Set<string>();
  let isDemanded = false;

  function fieldFor({ echo }: Message, options: Options): string | undefined {
    if (isDemanded) return USUAL_FIELD;
    const isRequired = (options.tools ? REQUIRES_IT_WITH_TOOLS : REQUIRES_IT).test(endpoint.model);
    // OpenRouter's `details` already contain the reasoning, together with its signature.
    const cameIn =
      echo?.model === endpoint.model && !echo.details ? echo.reasoningField : undefined;
    if (isRequired) return cameIn ?? USUAL_FIELD;
    return options.tools ? cameIn : undefined;
  }

  function fieldsFor(message: Message, options: Options) {
    const field = fieldFor(message, options);
    if (!field || refusedFields.has(field)) return {};
    return { [field]: message.echo?.reasoning || NO_REASONING };
  }

  // Returns true if the server's error shows that we guessed wrongly in the messages that we sent.
  function learnFrom(objection: string, sent: Message[]): boolean {
    const field = objection.includes(USUAL_FIELD)
      ? USUAL_FIELD
      : /\breasoning\b/.exec(objection)?.[0];
    if (!field || isDemanded || refusedFields.has(field)) return false;
    const replies = sent.filter(({ role }) => role === "assistant");
    if (field === USUAL_FIELD && IS_MISSING.test(objection)) {
      isDemanded = replies.some((reply) => !(USUAL_FIELD in reply));
      return isDemanded;
    }
    if (replies.some((reply) => field in reply)) refusedFields.add(field);
    return refusedFields.has(field);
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
