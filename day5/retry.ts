// Wraps a model to try again after a passing fault. Actions run only after a whole reply, so once.
import { setTimeout as sleep } from "node:timers/promises";
import { type Model, ModelError } from "./model.ts";

const TRIES = 4;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5 * 60 * 1000;
const PASSING_STATUSES = [408, 409, 429, 498];
const BILLING = /insufficient.(quota|balance|credits)|credit balance|arrearage/i;
const REFUSED = /authentication_error|invalid_api_key|invalid_request_error|"code":\s*40[0-4]\b/;

export function withRetry(model: Model): Model {
  return async function* (messages, signal) {
    for (let tries = 1; ; tries++) {
      try {
        return yield* model(messages, signal);
      } catch (error) {
        if (signal.aborted || tries === TRIES || !(error instanceof ModelError)) throw error;
        const ms = waitMs(error.response?.headers, tries);
        if (ms > LONGEST_WAIT_MS)
          error.message += `\nIt asks us to wait ${Math.round(ms / 1000)} s.`;
        if (!isPassing(error) || ms > LONGEST_WAIT_MS) throw error;
        const plan = `Try ${tries + 1} of ${TRIES} in ${(ms / 1000).toFixed(1)} s.`;
        yield { type: "retry", text: `${error.message.split("\n")[0]} ${plan}` };
        await sleep(ms, null, { signal });
      }
    }
  };
}

function isPassing({ response, body, overflow, message }: ModelError): boolean {
  if (overflow || BILLING.test(body)) return false; // these can come as a 429 too
  if (!response) return !/filter|refusal/.test(message); // else the connection failed
  const { ok, status, headers } = response;
  if (headers.has("x-should-retry")) return headers.get("x-should-retry") === "true";
  if (ok) return /event-stream/.test(headers.get("content-type") ?? "") && !REFUSED.test(body);
  return status >= 500 || PASSING_STATUSES.includes(status);
}

function waitMs(headers: Headers | undefined, tries: number): number {
  const after = headers?.get("retry-after") ?? "";
  const asked = [
    Number(headers?.get("retry-after-ms") ?? NaN),
    Number(after || NaN) * 1000,
    Math.max(0, Date.parse(after) - Date.now()),
  ].find((ms) => ms >= 0);
  // The random part keeps clients that failed together from coming back together.
  return asked ?? FIRST_WAIT_MS * 2 ** (tries - 1) * (1 - Math.random() / 4);
}
