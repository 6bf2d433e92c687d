// Parses tool calls from a JSON "envelope", such as {"name": "bash", "arguments": {…}}.
import type { NativeCall } from "../wire/index.ts";
import { matchFrom } from "./match.ts";

export const NAME_KEYS = ["name", "tool", "tool_name", "function", "action"];
export const ARGUMENT_KEYS = ["arguments", "parameters", "args", "input", "params", "action_input"];

const JSON_START = /\s*[{[]/y;

// Returns the index after the JSON object or array at `start`, or undefined if it is not closed.
export function endOfJson(text: string, start: number): number | undefined {
  if (!matchFrom(JSON_START, text, start)) return undefined;
  let depth = 0;
  let isInString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === "\\") at++;
    else if (character === '"') isInString = !isInString;
    else if (isInString) continue;
    else if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") {
      depth--;
      if (depth === 0) return at + 1;
    }
  }
}

// Returns undefined if the JSON is invalid, or contains anything other than tool calls.
export function openEnvelope(json: string): NativeCall[] | undefined {
  try {
    const parsed = JSON.parse(json);
    const calls = [parsed.tool_calls ?? parsed].flat().map(openOne);
    return calls.every((call) => call !== undefined) ? calls : undefined;
  } catch {
    return undefined;
  }
}

function openOne(outer: Record<string, unknown>): NativeCall | undefined {
  const inner = outer.function ?? outer.function_call;
  const fields = typeof inner === "object" ? (inner as Record<string, unknown>) : outer;
  const nameKey = NAME_KEYS.find((key) => typeof fields[key] === "string");
  // With a description, this is the definition of a tool, and not a call to one.
  if (!nameKey || "description" in fields) return undefined;
  const { [nameKey]: name, ...others } = fields;
  const argumentKey = ARGUMENT_KEYS.find((key) => key in fields);
  // {"tool": "bash", "command": "ls"} is a call, but {"name": "search"} may be anything.
  const isFlat = nameKey.startsWith("tool");
  if (!argumentKey && !isFlat) return undefined;
  const args = argumentKey ? fields[argumentKey] : others;
  return { name: String(name), json: typeof args === "string" ? args : JSON.stringify(args ?? {}) };
}
