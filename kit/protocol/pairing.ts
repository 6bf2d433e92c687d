// For --native, converts logged replies to function calls, and removes our advice about tags.
import type { Echo, NativeCall } from "../wire/index.ts";
import { argsOf } from "./body.ts";
import { withTypes } from "./schema.ts";
import { type Action, findTool, isNumber, type Observation, type Tool } from "./tool.ts";
import { isJson } from "./unmarked.ts";

export type PairedCall = NativeCall & { id: string };
type LoggedReply = { text: string; tools: string[]; echo?: Echo; isClipped?: boolean };
type Told = { type: string; text: string } & Partial<Observation>;

// Replies are logged in the canonical form (see canonical.ts), so these two regexes are enough.
const ACTION = /<action tool="(.*?)">(.*?)<\/action>/gs;
const FINAL = /<final>(.*)<\/final>/s;
const ID_DIGITS = 5; // Mistral accepts only ids of nine letters and digits, such as "call00001".
const UNUSABLE = "Your reply could not be used, so nothing ran.";
// Some servers return a function call as plain text. It runs only if it is JSON and nothing else.
const DO_BETTER =
  "Send the call alone, with no words around it, and all its required arguments in valid JSON. " +
  "Or answer in plain text.";
const EXAMPLE_LINE = /\n.*<action .*/g;

// Splits a reply into its prose and its actions. An unusable reply is logged with no `tools`.
export function splitReply({ text, tools }: LoggedReply) {
  if (tools.length > 0) return readTidied(text);
  return { words: (FINAL.exec(text)?.[1] ?? text).trim(), actions: [] };
}

// Splits the text of a usable reply, as `tidy` has written it.
export function readTidied(text: string): { words: string; actions: Action[] } {
  const final = FINAL.exec(text);
  if (final) return { words: final[1].trim(), actions: [] };
  const actions = [...text.matchAll(ACTION)].map(([, tool, body]) => ({ tool, body }));
  return { words: text.replace(ACTION, "").trim(), actions };
}

// Returns one function call for each of the reply's observations. A call with no usable id gets one
// from us. That id is the same in every request, so that prompt caching keeps working.
export function callsIn(reply: LoggedReply, tools: Tool[], usedIds: Set<string>) {
  const { words, actions } = splitReply(reply);
  const sent = reply.echo?.calls?.length === reply.tools.length ? reply.echo.calls : [];
  const calls = reply.tools.map((name, i): PairedCall => {
    const own = `call${String(usedIds.size).padStart(ID_DIGITS, "0")}`;
    const { id = "", json, signature } = sent[i] ?? {};
    const call = { id: id && !usedIds.has(id) ? id : own, name, json: "{}", signature };
    usedIds.add(call.id);
    if (reply.isClipped) return call; // Its arguments are too long for the context window.
    // Servers reject a history that contains invalid JSON, even if their own model wrote it.
    return { ...call, json: json && isJson(json.trim()) ? json : argumentsOf(actions[i], tools) };
  });
  return {
    words: reply.isClipped && calls.length > 0 ? "(Too long to show again.)" : words,
    calls,
  };
}

function argumentsOf(action: { tool: string; body: string }, tools: Tool[]): string {
  const args = argsOf(action, tools);
  const tool = findTool(tools, action.tool);
  const numbers = Object.keys(args).filter((name) => isNumber(name, tool));
  const properties = Object.fromEntries(numbers.map((name) => [name, { type: "integer" }]));
  try {
    return JSON.stringify(withTypes(args, tool?.schema ?? { properties }));
  } catch {
    return JSON.stringify(args); // The observation tells the model which argument was wrong.
  }
}

export function withoutTagAdvice<Event extends Told>(events: Event[]): Event[] {
  return events.map((event) => {
    if (event.type === "hint") return { ...event, text: event.text.replace(EXAMPLE_LINE, "") };
    if (event.teachesTags) return { ...event, text: `${event.headline} ${DO_BETTER}` };
    if (event.type !== "unusable") return event;
    const [problem] = event.text.split("\n", 1);
    return { ...event, text: `${problem.includes("<") ? UNUSABLE : problem}\n${DO_BETTER}` };
  });
}
