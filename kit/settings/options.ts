// Builds the optional fields of each request's body, such as max_tokens and temperature.
import { UsageError } from "../turn/index.ts";
import type { Endpoint } from "../wire/index.ts";
import { type LookUp, type Setting, toCount, toNumber } from "./lookup.ts";

const OUR_FIELDS = ["model", "messages", "system", "stream"];

// A specific flag, such as --temperature, overrides the same field in --body.
export function readOptions(lookUp: LookUp): Endpoint["options"] {
  const options = readBody(lookUp("body"));
  options.max_tokens = toCount(lookUp("max-tokens")) ?? options.max_tokens;
  options.temperature = toNumber(lookUp("temperature")) ?? options.temperature;

  // The levels differ from model to model, so the word is passed on as it is.
  const { value: effort, source } = lookUp("effort");
  if (!effort) return options;
  if (!/^[\w-]+$/.test(effort)) throw new UsageError(`${source} must be one word, such as high.`);
  if (lookUp("api").value === "openai") return { ...options, reasoning_effort: effort };
  return { ...options, output_config: { ...(options.output_config as object), effort } };
}

function readBody({ value, source }: Setting): Endpoint["options"] {
  const notAnObject = `${source} must be a JSON object, such as {"top_p":0.9}.`;
  let body: Endpoint["options"];
  try {
    body = JSON.parse(value || "{}");
  } catch (error) {
    throw new UsageError(`${notAnObject} ${(error as Error).message}`);
  }
  if (typeof body !== "object" || !body || Array.isArray(body)) throw new UsageError(notAnObject);
  const ours = OUR_FIELDS.find((field) => field in body);
  if (ours) throw new UsageError(`${source} may not set "${ours}", which the program sets itself.`);
  return body;
}
