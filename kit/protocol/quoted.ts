// Keeps a call that is only quoted from running. A model puts a real one in the open, and last.
import type { Span } from "./scan.ts";

// The reply is judged by its outline, in which each call is this one character. So no backtick or
// quotation mark inside a call's arguments can be taken for the reply's own.
const CALL = "\ufffc";

const FENCE = /^[ \t]*(`{3,}|~{3,})[^`\n]*$.*?(?:(?<closing>\1)|(?!.))/gms;
const QUOTATIONS = [
  /(`{1,3})[^`\n]+\1/g, // Inline code.
  /^[ \t]*>.*/gm, // A block quotation.
  /\n\n(?:(?: {4}|\t).*\n?)+/g, // Indented code.
  /"[^"\n]*"|“[^“”\n]*”|「[^「」\n]*」|['‘]\ufffc+['’]/g,
  /<(\w{1,40})[\s>].{0,2000}?<\/\1>/gs, // Another XML element.
  /<!--.{0,2000}?-->/gs,
];
const ONLY_CALLS = /^.*\n[\s\ufffc]*[`~]*$/; // This is tried on a fence.
const NO_WORDS = /\ufffc|<[|｜/][^<>]{0,40}>/g; // A call, a special token or a closing tag.

const UNSURE = `That call may be only a quotation, so nothing ran. To run it, send it as an <action> \
tag, last in your reply, with no <final> before it, and no fence, quotes or other tags around it.`;

// A quoted call in the model's own markup becomes text. Wherever else there is doubt, the model is
// asked: to take a real call for text would end the turn with the work undone.
export function withoutQuotedCalls(spans: Span[]): Span[] {
  if (!spans.some(isCall)) return spans;
  let outline = "";
  const places = spans.map((span, i) => {
    const place = outline.length;
    if (isCall(span)) outline += CALL;
    const isGap = isCall(spans[i - 1]) && span.source.trim() === "" && isCall(spans[i + 1]);
    if (span.type === "prose" && !isGap) outline += span.source;
    return place;
  });
  outline = outline.trimEnd();
  const isQuoted = new Uint8Array(outline.length);
  for (const pattern of [FENCE, ...QUOTATIONS]) {
    for (const { 0: text, index } of outline.matchAll(pattern)) {
      isQuoted.fill(1, index, index + text.length);
    }
  }
  const lastFence = startOfLastFence(outline, spans);
  const isAllFence = outline.slice(0, lastFence).trim() === "";
  const endOfWords = outline.replace(NO_WORDS, (text) => " ".repeat(text.length)).trimEnd().length;
  const firstAnswer = spans.findIndex(({ type }) => type === "final");

  return spans.map((span, i): Span => {
    if (!isCall(span)) return span;
    const place = places[i];
    // A fence that is the whole reply quotes nothing. Our own tags may also follow words in one.
    const isInLastFence = place > lastFence && (isAllFence || span.type === "action");
    const isText = isQuoted[place] && !isInLastFence;
    const { end, source } = span;
    if (isText && span.type === "native") return { type: "prose", end, source, isQuotedCall: true };
    const wordsFollow = span.type === "native" && place < endOfWords && !isInLastFence;
    // The answer may hold a </final> of its own, so what follows it may still be part of it.
    const followsAnswer = firstAnswer >= 0 && firstAnswer < i;
    const isUnsure = isText || wordsFollow || followsAnswer;
    return span.calls && isUnsure ? { ...span, problem: UNSURE } : span;
  });
}

function isCall(span?: Span): boolean {
  return span?.type === "action" || span?.type === "native";
}

// Gives the place of a fence that ends the reply and holds only calls, or else Infinity.
function startOfLastFence(outline: string, spans: Span[]): number {
  const fence = [...outline.matchAll(FENCE)].at(-1);
  if (!fence || !outline.endsWith(fence[0]) || !ONLY_CALLS.test(fence[0])) return Infinity;
  const holdsObservation = !fence.groups?.closing && spans.at(-1)?.type === "invention";
  return holdsObservation ? Infinity : fence.index;
}
