// Wraps a model to retry after a temporary error. This is safe, because no action has run yet.
import { setTimeout as sleep } from "node:timers/promises";
import { type Model, ModelError } from "./model.ts";
import { withTimeout } from "./timeout.ts";

const TRIES = 4;
const FIRST_WAIT_MS = 500;
const PER_MINUTE_WAITS_MS = [5000, 20_000, 40_000]; // These add up to more than a minute.
const LONGEST_WAIT_MS = 5 * 60 * 1000;

// If the server sends nothing for `seconds`, that counts as a temporary error too.
export function withRetry(given: Model, seconds?: number): Model {
  const model = seconds ? withTimeout(given, seconds) : given;
  return async (messages, signal, onPiece) => {
    for (let tries = 1; ; tries++) {
      try {
        return await model(messages, signal, onPiece);
      } catch (error) {
        if (signal.aborted || tries === TRIES || !(error instanceof ModelError)) throw error;
        const waitMs = error.waitMs ?? ownWaitMs(tries, error);
        if (waitMs > LONGEST_WAIT_MS) {
          error.message += `\nThe server asks us to wait ${Math.round(waitMs / 1000)} s.`;
          throw error;
        }
        if (error.kind !== "passing") throw error;
        const plan = `Retrying in ${(waitMs / 1000).toFixed(1)} s (try ${tries + 1} of ${TRIES}).`;
        onPiece({ type: "retry", text: `${error.headline} ${plan}` });
        await sleep(waitMs, null, { signal });
      }
    }
  };
}

// This is exponential backoff. The random jitter stops many clients from retrying at the same time.
function ownWaitMs(tries: number, error: ModelError): number {
  if (error.isPerMinute) return PER_MINUTE_WAITS_MS[tries - 1];
  const doubled = FIRST_WAIT_MS * 2 ** (tries - 1);
  return doubled * (1 - Math.random() / 4);
}
