// Wraps a model to try again after a passing fault. No action runs twice, since none has run yet.
import { setTimeout as sleep } from "node:timers/promises";
import { type Model, ModelError } from "./model.ts";
import { withTimeout } from "./timeout.ts";

const TRIES = 4;
const FIRST_WAIT_MS = 500;
const PER_MINUTE_WAITS_MS = [5000, 20_000, 40_000]; // Together they outlast the minute.
const LONGEST_WAIT_MS = 5 * 60 * 1000;

// A server that is silent for `seconds` counts as such a fault.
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
          error.message += `\nIt asks us to wait ${Math.round(waitMs / 1000)} s.`;
          throw error;
        }
        if (error.kind !== "passing") throw error;
        const plan = `Try ${tries + 1} of ${TRIES} in ${(waitMs / 1000).toFixed(1)} s.`;
        onPiece({ type: "retry", text: `${error.headline} ${plan}` });
        await sleep(waitMs, null, { signal });
      }
    }
  };
}

// The random part keeps clients that failed together from coming back together.
function ownWaitMs(tries: number, error: ModelError): number {
  if (error.isPerMinute) return PER_MINUTE_WAITS_MS[tries - 1];
  const doubled = FIRST_WAIT_MS * 2 ** (tries - 1);
  return doubled * (1 - Math.random() / 4);
}
