// Makes an endpoint of the settings, and refuses what fetch would choke on.
import { UsageError } from "./flags.ts";
import type { Endpoint } from "./http.ts";
import type { Settings } from "./settings.ts";

const WEB_ADDRESS = /^https?:\/\/[^@/]+(\/|$)/i;
const PASTED_PATH = /\/(chat\/completions|messages)\/*$/;
const HEADER_SAFE = /^[!-~]*$/;

export function findEndpoint({ find, number }: Settings): Endpoint {
  const model = find("model");
  const base = find("base-url");
  const key = find("api-key");
  if (!model.value) throw new UsageError(`No model is set. Set ${model.source}: see .env.example.`);
  if (!WEB_ADDRESS.test(base.value) || !URL.canParse(base.value)) {
    throw new UsageError(`${base.source} must be an http:// or https:// URL, with no password.`);
  }
  // fetch's own complaint about such a key would print it.
  if (!HEADER_SAFE.test(key.value)) {
    throw new UsageError(`${key.source} holds a space or another character that no key has.`);
  }
  const api = find("api");
  if (!["openai", "anthropic"].includes(api.value)) {
    throw new UsageError(`${api.source} must be openai or anthropic.`);
  }
  if (api.value === "anthropic" && base.value.includes("//api.openai.com")) {
    throw new UsageError("--api anthropic needs --base-url, or use --provider anthropic.");
  }
  const url = new URL(base.value);
  url.pathname = url.pathname.replace(PASTED_PATH, "");
  return {
    url,
    model: model.value,
    key: key.value,
    keySource: key.source,
    api: api.value,
    timeoutSeconds: Number(number("timeout")),
    maxTokens: number("max-tokens"),
    temperature: number("temperature"),
  };
}
