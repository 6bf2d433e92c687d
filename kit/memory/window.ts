// The model's context window: how full it is, and which steps to summarise to make room in it.
import type { Workspace } from "../files/index.ts";
import type { Event, Listener, Summary } from "../turn/index.ts";
import type { Message } from "../wire/index.ts";
import { currentTask, quotesIn, toBlocks } from "./blocks.ts";
import { describeParts } from "./describe.ts";
import { fit, QUOTES_SHARE } from "./fit.ts";
import { type Gauge, watchRequests } from "./overflow.ts";
import { SUMMARY_SHARE, type Summariser, summariseTranscript, withoutSummary } from "./summary.ts";
import { estimate } from "./tokens.ts";

type ToMessages = (events: Event[]) => Message[];

// `older` is what a summary will stand for, and `kept` is how many of the newest blocks will stay.
export type Split = { older: Event[]; kept: number };

export function createWindow(
  tokens: number,
  workspace: Workspace,
  toMessages: ToMessages,
  show: Listener,
) {
  const gauge: Gauge = { size: tokens, scale: 1 };

  function count(events: Event[]): number {
    return Math.round(estimate(toMessages(events)) * gauge.scale);
  }

  // Keeps the newest block, and as many before it as fit in `share` of the window.
  // Gives undefined if that leaves nothing to summarise.
  function split(view: Event[], share: number): Split | undefined {
    const { preface, blocks } = toBlocks(view);
    const task = currentTask(blocks);
    const systemTokens = count([]);
    const quoteTokens = Math.min(gauge.size * QUOTES_SHARE, count(quotesIn(view)) - systemTokens);
    let room = gauge.size * (share - SUMMARY_SHARE) - quoteTokens - count(task ?? []);
    let kept = 0;
    for (const block of blocks.toReversed()) {
      if (block !== task) room -= count(block) - systemTokens;
      if (room < 0 && kept > 0) break;
      kept++;
    }
    const older = blocks.slice(0, blocks.length - kept);
    if (older.every((block) => block === task)) return undefined;
    return { older: [...preface, ...older.flat()], kept };
  }

  // If the model gives no summary, the result has a `failure`, and drops the older steps.
  async function summariseInPieces(
    { older, kept }: Split,
    summariser: Summariser,
    signal: AbortSignal,
  ): Promise<Summary> {
    show({ type: "notice", text: "Summarising the older steps." });
    const messages = toMessages(older).filter(({ role }) => role !== "system");
    try {
      const text = await summariseTranscript(messages, gauge.size / gauge.scale, summariser, show);
      return { type: "summary", text, kept };
    } catch (error) {
      signal.throwIfAborted();
      return withoutSummary(older, kept, error as Error);
    }
  }

  return {
    fullness: (view: Event[]) => count(view) / gauge.size,
    fit: (events: Event[]) => fit(events, gauge.size),
    describe: (view: Event[]) => describeParts(view, toMessages, gauge),
    split,
    summariseInPieces,
    ...watchRequests(gauge, workspace, show),
  };
}
