// Stops a tool call from running if the model only quotes it, for example inside a code fence.
import type { Reply } from "../wire/index.ts";
import type { Span } from "./scan.ts";

// We look for quotes in an "outline": the reply's prose, with each call replaced by this character.
// That way, a backtick or quotation mark in a call's arguments is not mistaken for prose.
const CALL = "\ufffc";

// This matches a code fence. It may open in the middle of a line only if it names a language.
const FENCE = /(?:^[ \t]*|(?=```\w))(`{3,}|~{3,})[^`\n]*$.*?(?:(?<closing>\1)[ \t]*$|(?!.))/gms;
const QUOTATIONS = [
  /(`{1,3})[^`\n]+\1/g, // Inline code.
  /^[ \t]*>.*/gm, // A block quotation.
  /\n\n(?:(?: {4}|\t).*\n?)+/g, // Indented code.
  /"[^"]*"|“[^“”]*”|「[^「」]*」|(?<!\w)['‘][^'‘’\n]*['’](?!\w)/g,
  /<!--(?:(?!<!--).)*?-->/gs,
];
const TAG = /<(?<slash>\/?)(?<name>[a-z][\w:.-]{0,40})(?=[\s>])/gi;
// These do not count as prose: a call, a special token, a closing tag and a code fence's marks.
const NO_WORDS = /\ufffc|<[|｜/][^<>]{0,40}>|(?:`{3,}|~{3,})\w*/g;

const UNSURE = `That call may be only a quotation, so nothing ran. To run it, send it as an <action> \
tag, last in your reply, with no <final> before it, and no fence, quotes or other tags around it.`;

// A quoted call in the model's own markup becomes prose. In other unclear cases we ask the model to
// send the call again, because treating a real call as prose would end the turn too early.
export function withoutQuotedCalls(spans: Span[], { hadTools }: Reply): Span[] {
  if (!spans.some(isCall)) return spans;
  const { outline, places } = outlineOf(spans);
  const isQuoted = quotedPlaces(outline);
  let endOfWords = outline.replace(NO_WORDS, (text) => " ".repeat(text.length)).trimEnd().length;
  const fenceStarts = new Int32Array(outline.length).fill(-1);
  for (const { 0: text, index, groups } of outline.matchAll(FENCE)) {
    fenceStarts.fill(index, index, index + text.length);
    // An observation inside a code fence shows that the fence contains an example.
    if (!groups?.closing && spans.at(-1)?.type === "invention") endOfWords = Infinity;
  }
  const firstAnswer = spans.findIndex(({ type }) => type === "final");

  return spans.map((span, i): Span => {
    const place = places[i];
    const isInFence = fenceStarts[place] >= 0;
    const wordsFollow = place < endOfWords;
    const asProse: Span = { type: "prose", end: span.end, source: span.source, isQuotedCall: true };
    // With --native we never taught the model our tags, so a tag that it quotes is only an example.
    const isOurTag = span.type === "action" || span.type === "final";
    if (hadTools && isOurTag && (isQuoted[place] || isInFence)) return asProse;
    if (!isCall(span)) return span;
    if (span.type === "native" && (isQuoted[place] || (isInFence && wordsFollow))) return asProse;
    // No prose may follow a fenced call. If the call is in native markup, none may precede it.
    const isOutOfPlace =
      span.type === "native"
        ? wordsFollow || (isInFence && endOfWords > 0)
        : isQuoted[place] || (isInFence && endOfWords > fenceStarts[place]);
    // The answer may quote a </final>, so a call after the answer may really be part of it.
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

// Marks each quoted character with 1. Text inside an XML element counts as quoted, from the first
// opening tag of that name to the last closing tag, so that nested elements are covered too.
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
