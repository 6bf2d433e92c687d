// Rewrites a model's reply into the canonical form (see canonical.ts), or says why it is unusable.
import type { NativeCall, Reply } from "../wire/index.ts";
import type { Call } from "./action.ts";
import { writeAction, writeProse } from "./canonical.ts";
import { clip } from "./clip.ts";
import { asOurs } from "./native.ts";
import { EMPTY_REPLY, findProblem } from "./problems.ts";
import { withoutQuotedCalls } from "./quoted.ts";
import { type Span, scan } from "./scan.ts";
import { todosTickedWithAnswer } from "./todos.ts";
import { findTool, type Tool } from "./tool.ts";
import { readBareCalls } from "./unmarked.ts";

const RUNAWAY_BYTES = 2000; // The history keeps this much of a reply that filled the context.

const sourceOf = (spans: Span[]) => spans.map((span) => span.source).join("");

export function tidy(reply: Reply, tools: Tool[]): Reply {
  const written = withoutQuotedCalls(withBareCalls(scan(reply.text, tools), tools), reply);
  const spans = [...written, ...liftedCalls(reply, tools)];
  const ticked = reply.calls ? undefined : todosTickedWithAnswer(spans, tools);
  const kept = keepWhatCounts(ticked ? spans.filter((span) => !span.calls) : spans);
  const asWritten = sourceOf(kept).trim();
  const final = kept.find((span) => span.type === "final");
  const answer = final?.answer ?? asWritten;

  const { reasoning, reasoningField, calls, details, model } = reply;
  const hasEcho = reasoning || calls || details;
  const echo = hasEcho ? { reasoning, reasoningField, calls, details, model } : undefined;
  const problem = findProblem(spans, answer, reply, tools);
  if (problem) {
    const text = reply.filledWindow ? clip(asWritten, RUNAWAY_BYTES) : asWritten;
    return { ...reply, text: text || EMPTY_REPLY, problem, echo };
  }

  // The reply's other fields are dropped: its function calls are now <action> tags in the text.
  const { cut, filledWindow, usage } = reply;
  const isAllProse = kept.every((span) => span.type === "prose");
  const text = isAllProse ? writeAnswer(answer) : writeSpans(kept, tools).trim();
  return { text, cut, filledWindow, usage, echo, ticked };
}

function withBareCalls(spans: Span[], tools: Tool[]): Span[] {
  const source = sourceOf(spans.filter((span) => span.type !== "reasoning"));
  const calls = readBareCalls(source, tools);
  return calls ? [{ type: "native", end: source.length, source, calls }] : spans;
}

function liftedCalls(reply: Reply, tools: Tool[]): Span[] {
  if (!reply.calls) return [];
  // With --native, even an invalid call becomes an action, so that its observation can explain why.
  const asAsked = ({ name, json }: NativeCall): Call[] =>
    asOurs([{ name, json }], tools) ?? [
      { tool: name, form: "json", args: {}, body: json, mistake: "wrong" },
    ];
  const calls = reply.hadTools ? reply.calls.flatMap(asAsked) : asOurs(reply.calls, tools);
  return [{ type: "native", end: reply.text.length, source: "", calls, isBrokenCall: !calls }];
}

// Inside a <final>, tags are only text, so the answer can keep those that it mentions.
function writeAnswer(answer: string): string {
  const mentionsTags = writeProse(answer) !== answer;
  return mentionsTags ? `<final>${answer}</final>` : answer;
}

// A <final> beside an action was written before the result was known, so it is a guess.
function keepWhatCounts(spans: Span[]): Span[] {
  const acts = spans.some((span) => span.calls);
  const lastFinal = spans.findLast((span) => span.type === "final");
  return spans.filter((span) => {
    if (span.type === "final") return span === lastFinal && !acts;
    return span.type !== "reasoning" && span.type !== "invention";
  });
}

// Adjacent prose is escaped as one text, because dropping a span could join two halves of a tag.
function writeSpans(spans: Span[], tools: Tool[]): string {
  const asActions = new Set(spans.flatMap(ownCalls).map(identityOf));
  let text = "";
  let prose = "";
  for (const { type, calls = [], answer, source } of spans) {
    if (type === "prose") prose += source;
    if (type !== "final" && calls.length === 0) continue;
    text += writeProse(prose);
    prose = "";
    if (type === "final") text += `<final>${answer}</final>`;
    for (const call of calls) {
      // A call that is written both as an <action> and in native markup runs only once.
      if (type === "native" && asActions.has(identityOf(call))) continue;
      text += writeAction(call, findTool(tools, call.tool));
    }
  }
  return text + writeProse(prose);
}

function ownCalls({ type, calls = [] }: Span): Call[] {
  return type === "action" ? calls : [];
}

function identityOf({ tool, args }: Call): string {
  return JSON.stringify([tool, Object.entries(args).sort()]);
}
