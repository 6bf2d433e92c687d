// Turns an endpoint's refusal into the server's own words and the setting to look at.
import type { Endpoint } from "./http.ts";
import { ModelError } from "./model.ts";

const MAX_QUOTE_CHARS = 500;

export function explain(endpoint: Endpoint, response: Response, body: string): ModelError {
  const said =
    endpoint.key.length > 3 ? quote(body).replaceAll(endpoint.key, "[key]") : quote(body);
  const message = `The endpoint answered ${response.status}: ${said.slice(0, MAX_QUOTE_CHARS)}`;
  const error = new ModelError(`${message}\n${hint(endpoint, response)}`.trim());
  error.body = body;
  return error;
}

function quote(body: string): string {
  try {
    const json = [JSON.parse(body)].flat()[0];
    const words = json.error?.message ?? json.error ?? json.x_groq?.error ?? json.message;
    if (typeof words === "string") return words;
  } catch {} // not JSON: a proxy's page, say
  return body.trim();
}

function hint({ key, keySource }: Endpoint, { status, headers }: Response): string {
  if (status === 200 && headers.get("content-type")?.includes("event-stream")) return "";
  if (status >= 500 || status === 429 || status === 402) return "";
  if (status === 401 || status === 403) {
    return key ? `The key came from ${keySource}.` : `No key was sent. Set ${keySource}.`;
  }
  if (status === 400 || status === 422) return "Check --model, --max-tokens and --temperature.";
  if (headers.has("location"))
    return `It redirects to ${headers.get("location")}. Check --base-url.`;
  return "Check --base-url (does it need /v1?) and --model.";
}
