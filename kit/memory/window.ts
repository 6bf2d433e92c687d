// Tracks the size of the model's context window, and provides the helpers for staying inside it.
import type { Workspace } from "../files/index.ts";
import type { Tool } from "../protocol/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Event, Listener } from "../turn/index.ts";
import type { Message } from "../wire/index.ts";
import { describeParts, type ToMessages } from "./describe.ts";
import { fit, type ToBlocks } from "./fit.ts";
import type { Ledger } from "./ledger.ts";
import { type Gauge, watchRequests } from "./overflow.ts";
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

// `estimate` is the program's own count of a request's tokens.
export function watchWindow(
  settings: Settings,
  estimate: Gauge["estimate"],
  { workspace, session, tools = [], toBlocks = released.toBlocks }: Sources,
  show: Listener,
) {
  const initial = { size: settings.contextWindow, scale: 1 };
  const gauge: Gauge = { ...initial, estimate };
  const newsIn = (messages: Message[]) => session?.ledger.newsIn(messages, settings);
  let measuredModel = settings.endpoint.model;

  // What we have learnt about one model's window says nothing about the next, after /model.
  function currentGauge(): Gauge {
    if (settings.endpoint.model !== measuredModel) Object.assign(gauge, initial);
    measuredModel = settings.endpoint.model;
    return gauge;
  }

  const size = () => currentGauge().size / gauge.scale; // This uses the same unit as `estimate`.
  const fitted = (events: Event[]) => fit(events, currentGauge().size, toBlocks);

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

  const requests = watchRequests(currentGauge, workspace, newsIn, show);
  return { size, fit: fitted, describe, inPieces, ...requests };
}
