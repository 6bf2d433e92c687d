// Keeps a call that is only quoted from running. A model puts a real one in the open, and last.
import type { Span } from "./scan.ts";

// The reply is judged by its outline, in which each call is this one character. So no backtick or
// quotation mark inside a call's arguments can be taken for the reply's own.
const CALL = "\ufffc";

// A fence opens at the start of a line, or later if it names a language. It closes at the end of one.
const FENCE = /(?:^[ \t]*|(?=```\w))(`{3,}|~{3,})[^`\n]*$.*?(?:(?<closing>\1)[ \t]*$|(?!.))/gms;
const QUOTATIONS = [
  /(`{1,3})[^`\n]+\1/g, // Inline code.
  /^[ \t]*>.*/gm, // A block quotation.
  /\n\n(?:(?: {4}|\t).*\n?)+/g, // Indented code.
  /"[^"]*"|“[^“”]*”|「[^「」]*」|(?<!\w)['‘][^'‘’\n]*['’](?!\w)/g,
  /<!--(?:(?!<!--).)*?-->/gs,
];
const TAG = /<(?<slash>\/?)(?<name>[a-z][\w:.-]{0,40})(?=[\s>])/gi;
// A call, a special token, a closing tag and the marks of a fence are no words.
const NO_WORDS = /\ufffc|<[|｜/][^<>]{0,40}>|(?:`{3,}|~{3,})\w*/g;

const UNSURE = `That call may be only a quotation, so nothing ran. To run it, send it as an <action> \
tag, last in your reply, with no <final> before it, and no fence, quotes or other tags around it.`;

// A quoted call in the model's own markup becomes text. Wherever else there is doubt, the model is
// asked: to take a real call for text would end the turn with the work undone.
export function withoutQuotedCalls(spans: Span[]): Span[] {
  if (!spans.some(isCall)) return spans;
  const { outline, places } = outlineOf(spans);
  const isQuoted = quotedPlaces(outline);
  let endOfWords = outline.replace(NO_WORDS, (text) => " ".repeat(text.length)).trimEnd().length;
  const fenceStarts = new Int32Array(outline.length).fill(-1);
  for (const { 0: text, index, groups } of outline.matchAll(FENCE)) {
    fenceStarts.fill(index, index, index + text.length);
    // An observation inside a fence shows that the fence holds an example.
    if (!groups?.closing && spans.at(-1)?.type === "invention") endOfWords = Infinity;
  }
  const firstAnswer = spans.findIndex(({ type }) => type === "final");

  return spans.map((span, i): Span => {
    if (!isCall(span)) return span;
    const place = places[i];
    const isInFence = fenceStarts[place] >= 0;
    const wordsFollow = place < endOfWords;
    if (span.type === "native" && (isQuoted[place] || (isInFence && wordsFollow))) {
      return { type: "prose", end: span.end, source: span.source, isQuotedCall: true };
    }
    // The model's own markup may stand in a fence that is the whole reply, and ours in the last one.
    const isOutOfPlace =
      span.type === "native"
        ? wordsFollow || (isInFence && endOfWords > 0)
        : isQuoted[place] || (isInFence && endOfWords > fenceStarts[place]);
    // The answer may hold a </final> of its own, so what follows it may still be part of it.
    const followsAnswer = firstAnswer >= 0 && firstAnswer < i;
    return span.calls && (isOutOfPlace || followsAnswer) ? { ...span, problem: UNSURE } : span;
  });
}

// `places` says where each span starts in the outline.
function outlineOf(spans: Span[]): { outline: string; places: number[] } {
  let outline = "";
  const places = spans.map((span, i) => {
    const place = outline.length;
    const isGap = isCall(spans[i - 1]) && span.source.trim() === "" && isCall(spans[i + 1]);
    if (isCall(span)) outline += CALL;
    if (span.type === "prose" && !isGap) outline += span.source;
    return place;
  });
  return { outline, places };
}

// An XML element is taken to run from the first tag of its name to the last, so nesting cannot fool it.
function quotedPlaces(outline: string): Uint8Array {
  const isQuoted = new Uint8Array(outline.length);
  for (const { 0: text, index } of QUOTATIONS.flatMap((sign) => [...outline.matchAll(sign)])) {
    isQuoted.fill(1, index, index + text.length);
  }
  const openings = new Map<string, number>();
  for (const { groups = {}, index } of outline.matchAll(TAG)) {
    const opening = openings.get(groups.name);
    if (opening === undefined && !groups.slash) openings.set(groups.name, index);
    if (opening !== undefined && groups.slash) isQuoted.fill(1, opening, index);
  }
  return isQuoted;
}

function isCall(span?: Span): boolean {
  return span?.type === "action" || span?.type === "native";
}
