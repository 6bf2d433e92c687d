// Converts a tool call in a model's own markup (see dialects.ts) into one of our actions.
import type { NativeCall } from "../wire/index.ts";
import type { Call } from "./action.ts";
import { readJson } from "./body.ts";
import { DIALECTS, type Dialect } from "./dialects.ts";
import { endOfJson, openEnvelope } from "./envelope.ts";
import { type Match, matchFrom } from "./match.ts";
import { type Args, findTool, requiredNames, type Tool } from "./tool.ts";

// `calls` is undefined if any call is malformed or names an unknown tool.
export type ReadCalls = { end: number; calls?: Call[] };

const NAMESPACE = /^\w+\./; // As in "functions.read_file".
const CLOSING_FENCE = /\s*```/y;
const CLOSING_TAG = /\s*<\/function>/y;
const NEXT_ENVELOPE = /[\s,;]*(?=\{)/y;

// Returns undefined if no call in a known dialect starts at `start`.
export function readNative(text: string, start: number, tools: Tool[]): ReadCalls | undefined {
  for (const dialect of DIALECTS) {
    const opening = matchFrom(dialect.opening, text, start);
    if (!opening) continue;
    const read = readCalls(text, opening, dialect);
    if (!read) return { end: text.length };
    const closing = opening.text.includes("```") ? CLOSING_FENCE : CLOSING_TAG;
    const end = matchFrom(closing, text, read.end)?.end ?? read.end;
    return { end, calls: asOurs(read.calls, tools) };
  }
}

// Returns undefined unless every call is complete and names one of our tools.
export function asOurs(natives: NativeCall[], tools: Tool[]): Call[] | undefined {
  const calls: Call[] = [];
  for (const { name, json } of natives) {
    const tool = findTool(tools, name.replace(NAMESPACE, ""));
    const body = json.trim() || "{}";
    const { args, mistake } = readJson(body, tool);
    const lacksOne = requiredNames(tool).some((required) => !Object.hasOwn(args, required));
    if (!tool || mistake || lacksOne || !body.startsWith("{")) return undefined;
    // The call is stored in the history as tags, which teaches the model our format by example.
    calls.push({ tool: tool.name, form: "tags", args, body });
  }
  return calls.length > 0 ? calls : undefined;
}

function readCalls(text: string, opening: Match, dialect: Dialect) {
  if (dialect.args === "envelope") return readEnvelopes(text, opening.end);
  const { name } = opening.groups;
  if (dialect.args === "pairs") {
    const args: Args = {};
    let at = opening.end;
    let pair = matchFrom(dialect.pair, text, at);
    while (pair) {
      args[pair.groups.key] = pair.groups.value ?? pair.groups.bare;
      at = pair.end;
      pair = matchFrom(dialect.pair, text, at);
    }
    const closing = matchFrom(dialect.closing, text, at);
    if (!closing) return undefined;
    return { end: closing.end, calls: [{ name, json: JSON.stringify(args) }] };
  }
  const end = endOfJson(text, opening.end);
  if (!end) return undefined;
  return { end, calls: [{ name, json: text.slice(opening.end, end) }] };
}

// Several envelopes may follow one opening.
export function readEnvelopes(text: string, start: number) {
  const calls: NativeCall[] = [];
  let next: number | undefined = start;
  let end = start;
  while (next !== undefined) {
    const jsonEnd = endOfJson(text, next);
    if (!jsonEnd) return undefined;
    const opened = openEnvelope(text.slice(next, jsonEnd));
    if (!opened) return undefined;
    for (const call of opened) calls.push(call);
    end = jsonEnd;
    next = matchFrom(NEXT_ENVELOPE, text, end)?.end;
  }
  return { end, calls };
}
