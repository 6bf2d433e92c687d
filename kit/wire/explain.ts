// Turns a failed request into an error that quotes the server and names the setting to look at.
import { faultOf, isPerMinuteLimit } from "./faults.ts";
import { mask } from "./mask.ts";
import { type Endpoint, ModelError } from "./model.ts";
import { waitMsOf } from "./wait.ts";

const MAX_QUOTE_CHARS = 500;
const NEEDS_RESPONSES = /v1\/responses|Responses API/i;
const OTHER_API = `This request needs OpenAI's Responses API, which tagloop does not speak. \
Choose another --model, or use a gateway that offers this model through the Chat Completions API.`;
// For example: "Function tools … use /v1/responses", or "gemma3 does not support tools".
const REFUSES_TOOLS = [
  /\b(tools?|function call\w*)\b.{0,200}(v1\/responses|Responses API)/i,
  /support (tools?|function call\w*)\b/i,
  /(tools|(tool|function) calling)\W+(is|are) not (supported|available)/i,
];
const USE_TAGS = "Drop --native: tags work with this model.";
const TOO_LARGE = "The request is too large for this model. /reset starts a new conversation.";
const BAD_FIELD = "Check --model, --max-tokens, --temperature, --effort and --body.";

export function explainRefusal(endpoint: Endpoint, response: Response, body: string): ModelError {
  const words = wordsOf(body);
  const quote = mask(words?.message || body.trim(), endpoint.key).slice(0, MAX_QUOTE_CHARS);
  const headline = `The endpoint answered ${response.status}: ${quote}`;
  // Only the error's own message is classified, because the rest of the body may quote our request.
  // A 5xx error page that is not JSON is ignored for the same reason.
  let said = response.status < 500 ? body : "";
  if (words) said = `${words.message || said} ${words.codes}`;
  let advice = NEEDS_RESPONSES.test(said) ? OTHER_API : adviceFor(endpoint, response);
  if (refusesTools(said)) advice = USE_TAGS;
  const fault = faultOf(response, said);
  if (fault === "overflow") advice = TOO_LARGE;
  const error = new ModelError(fault, headline, advice);
  error.status = response.status;
  error.body = body;
  error.waitMs = waitMsOf(response, body);
  error.isPerMinute = isPerMinuteLimit(response, body);
  return error;
}

export function refusesTools(said: string): boolean {
  return REFUSES_TOOLS.some((words) => words.test(said));
}

export function explainModelRefusal(words: string): ModelError {
  return new ModelError("lasting", `The model refused: ${words.slice(0, MAX_QUOTE_CHARS)}`);
}

// Returns undefined for a body that is not JSON, such as a proxy's HTML error page.
function wordsOf(body: string): { message: string; codes: string } | undefined {
  try {
    const [json] = [JSON.parse(body)].flat();
    const error = json.error ?? json.x_groq?.error ?? json;
    const told = [error, error.message, error.detail, json.message];
    const message = [...new Set(told.filter((value) => typeof value === "string"))].join(": ");
    const codes = JSON.stringify({ code: error.code, type: error.type, status: error.status });
    // OpenRouter says only "Provider returned error", and keeps the provider's own body here.
    const raw = error.metadata?.raw;
    if (!raw) return { message, codes };
    const inner = wordsOf(typeof raw === "string" ? raw : JSON.stringify(raw));
    return { message: `${message}: ${inner?.message || raw}`, codes: codes + (inner?.codes ?? "") };
  } catch {
    return undefined;
  }
}

function adviceFor({ key, keySource }: Endpoint, { status, headers }: Response): string {
  if (status === 200 && headers.get("content-type")?.includes("event-stream")) return "";
  if (status >= 500 || status === 429 || status === 402) return "";
  if (status === 401 || status === 403) {
    return key ? `The key came from ${keySource}.` : `No key was sent. Set ${keySource}.`;
  }
  if (status === 400 || status === 422) return BAD_FIELD;
  const location = headers.get("location");
  if (location) return `The server redirects to ${location}. Check --base-url.`;
  return "Check --base-url (does it need /v1?) and --model.";
}
