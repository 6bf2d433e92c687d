// Splits a reply, from left to right, into spans such as prose, reasoning, actions and the answer.
import { type Call, readAction } from "./action.ts";
import { FRAME, NATIVE_MARK, REASONING, SPECIAL_TOKEN } from "./dialects.ts";
import { type Match, matchFrom } from "./match.ts";
import { type ReadCalls, readNative } from "./native.ts";
import { findTool, type Tool } from "./tool.ts";
import { readToolTag } from "./unmarked.ts";

// A "native" span is a tool call in the model's own markup, and has `calls` if we could parse it.
// An "invention" is an observation that the model hallucinated.
type Found = {
  type: "prose" | "reasoning" | "action" | "final" | "native" | "invention";
  end: number;
  calls?: Call[];
  answer?: string;
  problem?: string;
  isOpen?: boolean; // The block's closing tag is missing.
  isBrokenCall?: boolean;
  isQuotedCall?: boolean;
};
export type Span = Found & { source: string };

// A tag in backticks, such as `<action>`, is only a mention, and is treated as prose.
const MENTION = /(?<mention>(?<!`)`(?:<|\[TOOL_)[^`\n]*`)/;
const OUR_TAG = /<(?<tag>\/?(?:action|final)(?=[\s/>]|$)|observation\b)>?/;
const OTHER_TAG = /<(?<otherTag>\w{1,40})(?=[\s/>])/;
// After an action, a model may copy the few-shot example and write the "User:" turn itself.
export const SPEAKER = /(?<speaker>\n(?:Observations?|User):)/;
// An opening tag after a quotation mark is only a mention. Row i's group is named `reasoning${i}`.
const OPENINGS = REASONING.map(({ opening }, i) => `(?<!["'“])(?<reasoning${i}>${opening.source})`);
const LONE_CLOSINGS = REASONING.filter(({ lone }) => lone).map(({ closing }) => closing.source);
const OF_REASONING = new RegExp(
  `${OPENINGS.join("|")}|(?<reasoningEnd>${LONE_CLOSINGS.join("|")})`,
);
const MARKS = [
  MENTION,
  SPEAKER,
  OUR_TAG,
  OF_REASONING,
  FRAME,
  NATIVE_MARK,
  SPECIAL_TOKEN,
  OTHER_TAG,
];
const MARK = new RegExp(MARKS.map(({ source }) => source).join("|"), "gi");
// Small models sometimes write the answer as a tool call: <action tool="final">.
const FINAL_AS_ACTION = /<action\s+(?:tool|name)\s*=\s*["']?final(?:_answer)?["']?\s*>/iy;
const END_OF_FINAL_AS_ACTION = /<\/(?:action|final)\s*>/gi;
const ONE_CHILD =
  /^<(?<name>answer|text|content|message|final|result)>(?<value>.*?)(?:<\/\k<name>>)?$/s;
// In an answer, a tag in code or between quotation marks is text.
const QUOTED = /```.*?```|`[^`\n]+`|"<\/?final>"|'<\/?final>'/;
const MARK_IN_FINAL = new RegExp(`(?<mention>${QUOTED.source})|<(?<slash>/?)final\\s*>`, "gis");

export function scan(text: string, tools: Tool[]): Span[] {
  let spans: Span[] = [];
  let at = 0;
  while (at < text.length) {
    const mark = matchFrom(MARK, text, at);
    const proseEnd = mark?.start ?? text.length;
    if (proseEnd > at)
      spans.push({ type: "prose", end: proseEnd, source: text.slice(at, proseEnd) });
    if (!mark) break;
    if (mark.groups.reasoningEnd) {
      spans = [{ type: "reasoning", end: mark.end, source: text.slice(0, mark.end) }];
      at = mark.end;
    } else {
      const found = mark.groups.speaker
        ? readSpeaker(text, mark, spans)
        : readSpan(text, mark, tools);
      spans.push({ ...found, source: text.slice(mark.start, found.end) });
      at = found.end;
    }
  }
  return spans;
}

function readSpeaker(text: string, mark: Match, before: Span[]): Found {
  const lastSaid = before.slice(-2).findLast((span) => span.source.trim() !== "");
  return lastSaid?.calls
    ? { type: "invention", end: text.length }
    : { type: "prose", end: mark.end };
}

function readSpan(text: string, mark: Match, tools: Tool[]): Found {
  const { start, end } = mark;
  if (mark.groups.mention) return { type: "prose", end };
  if (mark.groups.frame) return { type: "reasoning", end };
  const closing = REASONING.find((_, i) => mark.groups[`reasoning${i}`])?.closing;
  if (closing) return { type: "reasoning", end: matchFrom(closing, text, end)?.end ?? text.length };
  if (mark.groups.otherTag) {
    const tool = findTool(tools, mark.groups.otherTag);
    const read = tool ? readToolTag(text, end, tool) : undefined;
    return read ? asNativeSpan(read) : { type: "prose", end };
  }
  const tag = mark.groups.tag?.toLowerCase();
  switch (tag) {
    case undefined: {
      const read = readNative(text, start, tools);
      return read ? asNativeSpan(read) : { type: "native", end };
    }
    case "action": {
      const opening = matchFrom(FINAL_AS_ACTION, text, start);
      if (opening) return readFinalAsAction(text, opening.end);
      const { call, ...read } = readAction(text, start, tools);
      return { type: "action", ...read, calls: call ? [call] : undefined };
    }
    case "/action":
      return { type: "prose", end, problem: "Your reply has a </action> that closes nothing." };
    case "final":
      return readFinal(text, end);
    case "observation":
      return { type: "invention", end: text.length };
    default:
      return { type: "prose", end };
  }
}

// An answer may quote <final> blocks, so we count their depth. The last </final> is optional.
function readFinal(text: string, start: number): Found {
  let depth = 1;
  let mark = matchFrom(MARK_IN_FINAL, text, start);
  while (mark) {
    if (!mark.groups.mention) depth += mark.groups.slash ? -1 : 1;
    if (depth === 0) break;
    mark = matchFrom(MARK_IN_FINAL, text, mark.end);
  }
  const answer = text.slice(start, mark?.start).trim();
  return { type: "final", end: mark?.end ?? text.length, answer, isOpen: !mark };
}

function readFinalAsAction(text: string, start: number): Found {
  const closing = matchFrom(END_OF_FINAL_AS_ACTION, text, start);
  const body = text.slice(start, closing?.start).trim();
  const answer = ONE_CHILD.exec(body)?.groups?.value.trim() ?? body;
  return { type: "final", end: closing?.end ?? text.length, answer, isOpen: !closing };
}

function asNativeSpan({ end, calls }: ReadCalls): Found {
  return { type: "native", end, calls, isBrokenCall: !calls };
}
