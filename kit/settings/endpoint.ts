// Builds the `Endpoint` (the API's URL, key and model) from the settings, and rejects bad values.
import { UsageError } from "../turn/index.ts";
import type { Endpoint } from "../wire/index.ts";
import { SUBAGENT_VARIABLE } from "./extras.ts";
import { type LookUp, type Setting, toCount, toNumber } from "./lookup.ts";

const WEB_ADDRESS = /^https?:\/\/[^@/]+(\/|$)/i;
const PASTED_PATH = /(\/(chat\/completions|messages))?\/*$/;
export const STAND_IN_KEY = /^[a-z._-]{0,18}$/i;
const HEADER_SAFE = /^[!-~]*$/;
const OUR_FIELDS = ["model", "messages", "system", "stream"];

export function readEndpoint(lookUp: LookUp, { needsModel = true } = {}): Endpoint {
  const model = lookUp("model");
  const base = lookUp("base-url");
  const key = lookUp("api-key");
  const api = lookUp("api");
  if (needsModel && !model.value) {
    throw new UsageError(`No model is set. Set ${model.source}: see .env.example.`);
  }
  if (!WEB_ADDRESS.test(base.value) || !URL.canParse(base.value)) {
    throw new UsageError(`${base.source} must be an http:// or https:// URL, with no password.`);
  }
  // This is checked here, because fetch's own error message would print the key.
  if (!HEADER_SAFE.test(key.value)) {
    throw new UsageError(`${key.source} has a space or an invalid character. Copy the key again.`);
  }
  if (api.value !== "openai" && api.value !== "anthropic") {
    throw new UsageError(`${api.source} must be openai or anthropic.`);
  }
  if (api.value === "anthropic" && base.value.includes("//api.openai.com")) {
    throw new UsageError("--api anthropic needs --base-url, or use --provider anthropic.");
  }
  return {
    url: (path) => withPath(base.value, path),
    model: model.value,
    chosenModel: process.env[SUBAGENT_VARIABLE] ? undefined : model.value,
    key: key.value,
    keySource: key.source,
    api: api.value,
    timeoutSeconds: Number(toCount(lookUp("timeout"))),
    windowTokens: Number(toCount(lookUp("context-window"))),
    showsWire: lookUp("wire").place === "flag",
    options: readOptions(lookUp),
  };
}

// Returns the key to mask, or "". A local server accepts any key, so users set a placeholder such
// as "lm-studio". Masking a placeholder would garble every file that contains that word.
export function secretOf({ key, url }: Endpoint): string {
  const isStandIn = url("").protocol === "http:" && STAND_IN_KEY.test(key);
  return isStandIn ? "" : key;
}

// The base URL may have a query string (Azure's does), or may already end in /chat/completions.
function withPath(base: string, path: string): URL {
  const url = new URL(base);
  url.pathname = url.pathname.replace(PASTED_PATH, path);
  return url;
}

// These are the optional fields of each request. A flag such as --temperature overrides --body.
function readOptions(lookUp: LookUp): Endpoint["options"] {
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
