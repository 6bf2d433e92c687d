// Classifies an API error (see `Fault`), so that the caller knows whether to retry.
import { type Fault, ModelError } from "./model.ts";

// Servers report a context window overflow in different words, and rarely with its own status.
const OVERFLOW = [
  /context.(length|window|size|limit)/i,
  /(prompt|input|request|conversation) (is )?too (long|large)/i,
  /(prompt|input|messages?)\b[^"]{0,40}\bexceed(s|ed)?\b[^"]{0,30}\b(max|length|limit of)/i,
  /max(imum)? (prompt|input|model) length/i,
  /reduce the length of the messages/i,
  /exceeded model token limit/i,
  /range of input length/i,
  /input token count.*exceeds/i,
];
const BAD_CALL = /tool_use_failed|MALFORMED_FUNCTION_CALL|error parsing tool call/i;
const UNPAID = /insufficient.(quota|balance|credits)|credit balance|arrearage/i;
const PER_MINUTE = /#(token|rate)-limit|per.?min|\b[TR]PM\b/i;
const OUR_MISTAKE =
  /authentication_error|invalid_api_key|invalid_request_error|"code":\s*40[0-4]\b/;
const REFUSES_IMAGE = /image input is not supported|failed to load image/i; // Their status is 500.
const ABOUT_THE_ACCOUNT = [401, 402, 429];
const PASSING_STATUSES = [408, 409, 429, 498];

// `said` is the message and the error code that the server sent.
export function faultOf(response: Response, said: string): Fault {
  // The message is tested before the status, because any of these errors can have status 429. A bad
  // call is tested first, because its message quotes the model, which may write anything.
  if (BAD_CALL.test(said)) return "bad call";
  const isRateLimit = isPerMinuteLimit(response, said) && !/too large/i.test(said);
  const isOverflow = response.status === 413 || OVERFLOW.some((words) => words.test(said));
  if (isOverflow && !isRateLimit) return "overflow";
  if (UNPAID.test(said) && !isRateLimit) return "lasting";
  if (REFUSES_IMAGE.test(said)) return "lasting";
  return isPassing(response, said) ? "passing" : "lasting";
}

// Returns true if the server may have failed because of something in the messages that we sent.
export function mayBlameTheRequest(error: unknown): error is ModelError {
  return error instanceof ModelError && !ABOUT_THE_ACCOUNT.includes(error.status ?? 0);
}

// DashScope's rate limit error differs from OpenAI's "unpaid" error only by a "#token-limit" link.
export function isPerMinuteLimit(response: Response, said: string): boolean {
  return (response.status === 429 || response.ok) && PER_MINUTE.test(said);
}

function isPassing({ ok, status, headers }: Response, said: string): boolean {
  if (headers.has("x-should-retry")) return headers.get("x-should-retry") === "true";
  if (!ok) return status >= 500 || PASSING_STATUSES.includes(status);
  const isStream = headers.get("content-type")?.includes("event-stream") ?? false;
  return isStream && !OUR_MISTAKE.test(said);
}
