// Learns the context window's real size from the server's answers, and keeps requests inside it.
import type { Workspace } from "../files/index.ts";
import type { Tool } from "../protocol/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Event, Listener } from "../turn/index.ts";
import { type Model, ModelError, type Reply } from "../wire/index.ts";
import { describeParts, type Gauge, type ToMessages } from "./describe.ts";
import { fit, type ToBlocks } from "./fit.ts";
import type { Ledger } from "./ledger.ts";
import * as released from "./released-blocks.ts";
import { skillsReadIn } from "./skills.ts";
import { type Summariser, summariseTranscript, withoutSummary } from "./summary.ts";

// Copies of earlier releases pass only `workspace`.
type Sources = {
  workspace: Workspace;
  session?: { ledger: Ledger };
  tools?: Tool[];
  toBlocks?: ToBlocks;
};
type Ask = (signal: AbortSignal) => Promise<Reply>;

const MAX_OVERFLOWS = 8;
const FULL_SHARE = 0.9;
const LEAST_LIKELY_SCALE = 0.4;
const SMALLEST_WINDOW_TOKENS = 2000; // We assume that no server truncates a smaller request.
const TRUNCATED = `The server counted far fewer tokens than we sent, so it may be dropping old \
messages. Set --context-window to the server's real context size, or raise it on the server.`;
const TOO_LARGE = "The request cannot be made smaller. Shorten the task, or lower --max-tokens.";

// `estimate` is the program's own count of a request's tokens.
export function watchWindow(
  settings: Settings,
  estimate: Gauge["estimate"],
  { workspace, session, tools = [], toBlocks = released.toBlocks }: Sources,
  show: Listener,
) {
  const initial = { size: settings.contextWindow, scale: 1 };
  const gauge: Gauge = { ...initial, estimate };
  let measuredModel = settings.endpoint.model;
  let sentTokens = 0;
  let refusal: { tokens: number; error: ModelError } | undefined;
  let warned = false;

  // What we have learnt about one model's window says nothing about the next, after /model.
  function currentGauge(): Gauge {
    if (settings.endpoint.model !== measuredModel) Object.assign(gauge, initial);
    measuredModel = settings.endpoint.model;
    return gauge;
  }

  const size = () => currentGauge().size / gauge.scale; // This uses the same unit as `estimate`.
  const fitted = (events: Event[]) => fit(events, currentGauge().size, toBlocks);

  function withCounting(model: Model): Model {
    return async (messages, signal, onPiece) => {
      const estimated = estimate(messages);
      sentTokens = Math.round(estimated * gauge.scale);
      if (refusal && sentTokens >= refusal.tokens) throw giveUp(refusal.error);
      const news = session?.ledger.newsIn(messages, settings);
      show({ type: "request", messages: messages.length, tokens: sentTokens, ...news });
      const reply = await model(messages, signal, onPiece);
      const sights = workspace.noteCarried(messages);
      if (sights.length > 0) show({ type: "seen", sights });
      // Each model has its own price for an image, so such a request says little about its text.
      const isAllText = messages.every(({ images }) => !images?.length);
      if (reply.usage?.input && isAllText) calibrate(reply.usage.input, estimated);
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

  // If summarising fails, the result has a `failure`, and says that `older` was dropped.
  async function inPieces(
    ask: Summariser,
    transcript: string,
    older: Event[],
    signal: AbortSignal,
  ) {
    show({ type: "notice", text: "Summarising the older steps." });
    const skills = skillsReadIn(older, workspace);
    try {
      return { text: await summariseTranscript(transcript, size(), ask, show), skills };
    } catch (error) {
      signal.throwIfAborted();
      return { ...withoutSummary(older, error as Error), skills };
    }
  }

  function describe(view: Event[], toMessages: ToMessages): string {
    const spent = session?.ledger.usage;
    return describeParts(view, toMessages, currentGauge(), { told: fitted(view), tools, spent });
  }

  return { size, fit: fitted, describe, inPieces, withCounting, withOverflowRecovery };
}

function giveUp(error: ModelError): ModelError {
  return new ModelError("lasting", error.headline, TOO_LARGE);
}
