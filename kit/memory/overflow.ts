// Corrects our estimate of the context window from the server's token counts and overflow errors.
import type { Workspace } from "../files/index.ts";
import type { Listener, News } from "../turn/index.ts";
import { type Message, type Model, ModelError, type Reply } from "../wire/index.ts";

// `size` is the context window in tokens. `scale` is the server's last count over our estimate.
export type Gauge = { size: number; scale: number; estimate: (messages: Message[]) => number };
type Ask = (signal: AbortSignal) => Promise<Reply>;

const MAX_OVERFLOWS = 8;
const FULL_SHARE = 0.9;
const LEAST_LIKELY_SCALE = 0.4;
const SMALLEST_WINDOW_TOKENS = 2000; // We assume that no server truncates a smaller request.
const TRUNCATED = `The server counted far fewer tokens than we sent, so it may be dropping old \
messages. Set --context-window to the server's real context size, or raise it on the server.`;
const TOO_LARGE = "The request cannot be made smaller. Shorten the task, or lower --max-tokens.";

export function watchRequests(
  currentGauge: () => Gauge,
  workspace: Workspace,
  newsIn: (messages: Message[]) => News | undefined,
  show: Listener,
) {
  const gauge = currentGauge();
  const { estimate } = gauge;
  let sentTokens = 0;
  let refusal: { tokens: number; error: ModelError } | undefined;
  let warned = false;

  function withCounting(model: Model): Model {
    return async (messages, signal, onPiece) => {
      const estimated = estimate(messages);
      sentTokens = Math.round(estimated * gauge.scale);
      if (refusal && sentTokens >= refusal.tokens) throw giveUp(refusal.error);
      show({ type: "request", messages: messages.length, tokens: sentTokens, ...newsIn(messages) });
      const reply = await model(messages, signal, onPiece);
      const sights = workspace.noteCarried(messages);
      if (sights.length > 0) show({ type: "seen", sights });
      if (reply.usage?.input) calibrate(reply.usage.input, estimated);
      return reply.cut && fillsWindow(reply) ? { ...reply, filledWindow: true } : reply;
    };
  }

  // The finish reason "length" can mean either max_tokens or a full context window.
  function fillsWindow({ usage, text, reasoning = "" }: Reply): boolean {
    const input = usage?.input || sentTokens;
    const output = usage?.output || estimate([{ role: "assistant", content: reasoning + text }]);
    return input + output >= gauge.size * FULL_SHARE;
  }

  function calibrate(counted: number, estimated: number): void {
    if (counted > estimated * LEAST_LIKELY_SCALE) {
      gauge.scale = counted / estimated;
    } else if (estimated > SMALLEST_WINDOW_TOKENS && !warned) {
      warned = true;
      show({ type: "notice", text: TRUNCATED });
    }
  }

  // If the server rejects a request as too large, this assumes a smaller window and tries again.
  function withOverflowRecovery(ask: Ask): Ask {
    return async (signal) => {
      const sizeBefore = currentGauge().size;
      refusal = undefined;
      for (let overflows = 0; ; overflows++) {
        try {
          return await ask(signal);
        } catch (error) {
          const isOverflow = error instanceof ModelError && error.kind === "overflow";
          if (!isOverflow || overflows === MAX_OVERFLOWS) {
            gauge.size = sizeBefore; // No request succeeded, so the smaller size is unproven.
            throw isOverflow ? giveUp(error) : error;
          }
          show({ type: "retry", text: `The server refused ${sentTokens} tokens as too many.` });
          refusal = { tokens: sentTokens, error };
          gauge.size = Math.min(gauge.size, sentTokens);
          // A second overflow means that our estimate is far too low, as it is for digits.
          if (overflows > 0) gauge.size = Math.ceil(gauge.size / 2);
        }
      }
    };
  }

  return { withCounting, withOverflowRecovery };
}

function giveUp(error: ModelError): ModelError {
  return new ModelError("lasting", error.headline, TOO_LARGE);
}
