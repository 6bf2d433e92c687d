// Sends a model's reasoning and signatures back to it if it requires them. Others refuse the fields.
import type { Endpoint, Message, Options } from "./model.ts";

export type Detail = { type?: string; index?: number; text?: string; summary?: string };

const REQUIRES_IT = /kimi-?(k3|k2\.7|k2-thinking)/i;
const REQUIRES_IT_WITH_TOOLS = /deepseek|kimi|glm/i;
const IS_MISSING = /missing|required|passed back/i;
const NO_REASONING = " "; // A message that had none must still have the field.

export function watchReasoning(endpoint: Endpoint) {
  const learnt = new Map<string, boolean>(); // What a server has said of each model.
  function isWanted(options: Options): boolean {
    const byName = options.tools ? REQUIRES_IT_WITH_TOOLS : REQUIRES_IT;
    return learnt.get(endpoint.model) ?? byName.test(endpoint.model);
  }

  function write({ role, content, echo, sent }: Message, options: Options): Message {
    const message = { role, content, ...sent, tools: undefined };
    if (role !== "assistant" || endpoint.api !== "openai") return message;
    const isOwn = echo?.model === endpoint.model;
    const unsigned = sent?.tool_calls?.map((call) => ({ ...call, extra_content: undefined }));
    const fields = {
      tool_calls: isOwn ? sent?.tool_calls : unsigned,
      reasoning_details: isOwn && sent ? echo.details : undefined,
      reasoning_content: isWanted(options) ? echo?.reasoning || NO_REASONING : undefined,
    };
    return { ...message, ...fields };
  }

  // Gives true if the server's objection has changed our mind, which it can do once for each model.
  function learnFrom(objection: string, options: Options): boolean {
    if (!objection.includes("reasoning_content") || learnt.has(endpoint.model)) return false;
    const isRequired = IS_MISSING.test(objection);
    if (isRequired === isWanted(options)) return false;
    learnt.set(endpoint.model, isRequired);
    return true;
  }

  return { write, learnFrom };
}

// A piece of reasoning is streamed in parts, and its signature comes with the last.
export function addDetail(details: Detail[], part: Detail): void {
  const last = details.at(-1);
  const field = last?.text === undefined ? "summary" : "text";
  const goesOn =
    last?.[field] !== undefined && last.type === part.type && last.index === part.index;
  if (goesOn) Object.assign(last, part, { [field]: last[field] + (part[field] ?? "") });
  else details.push(part);
}
