// Finds tool calls that have no special markup, and can be recognised only by a tool's name.
import { type Call, readAttributes } from "./action.ts";
import { readChildren } from "./child-tags.ts";
import { ARGUMENT_KEYS, endOfJson, NAME_KEYS } from "./envelope.ts";
import { unfenced } from "./habits.ts";
import { matchFrom } from "./match.ts";
import { asOurs, type ReadCalls, readEnvelopes } from "./native.ts";
import { parameterNames, type Tool } from "./tool.ts";
import { jsonOrText } from "./values.ts";

const ATTRIBUTES = /(?<attributes>(?:\s+\w+="[^"]{0,999}"){0,9})\s*(?<selfClosing>\/?)>/y;
const FIRST_CHILD = /\s*<(?<name>\w+)>/y;
const MENTION = /(?<!`)`[^`\n]+`/g;

// Parses a tag that is named after a tool, such as <read_file><path>a</path></read_file>. `start`
// is just after the name. Returns undefined for other children, as in HTML's <search> element.
export function readToolTag(text: string, start: number, tool: Tool): ReadCalls | undefined {
  const names = parameterNames(tool);
  const opening = matchFrom(ATTRIBUTES, text, start);
  if (!opening) return undefined;
  let args = readAttributes(opening.groups.attributes);
  let end = opening.end;
  const firstChild = matchFrom(FIRST_CHILD, text, end)?.groups.name ?? "";
  if (!opening.groups.selfClosing && names.includes(firstChild)) {
    const children = readChildren(text, end, tool, tool.name);
    if (!children || children.problem || children.mistake) return { end: text.length };
    args = { ...args, ...children.args };
    end = children.end;
  }
  const given = Object.keys(args);
  if (given.length === 0 || !given.every((name) => names.includes(name))) return undefined;
  if (!opening.groups.selfClosing) {
    const closing = matchFrom(new RegExp(`\\s*</${tool.name}>`, "y"), text, end);
    if (!closing) return { end: text.length };
    end = closing.end;
  }
  return { end, calls: asOurs([{ name: tool.name, json: JSON.stringify(args) }], [tool]) };
}

// Parses a reply that contains only the JSON of a call, with or without a code fence.
export function readBareCalls(prose: string, tools: Tool[]): Call[] | undefined {
  const json = unfenced(prose.trim());
  const read = readEnvelopes(json, 0);
  return read?.end === json.length ? asOurs(read.calls, tools) : undefined;
}

// Text that only looks like a call may be an example. So it never runs, and the model is corrected.
export function resemblesCall(prose: string, tools: Tool[]): boolean {
  if (tools.length === 0) return false;
  const whole = unfenced(prose.trim());
  if (isJson(whole)) {
    const calls = readEnvelopes(whole, 0)?.calls ?? [];
    return calls.some((call) => tools.some(({ name }) => name === call.name));
  }
  const text = prose.replace(MENTION, "");
  const name = `(?:functions\\.)?(?:${tools.map((tool) => tool.name).join("|")})`;
  const parameter = `(?:${tools.flatMap(parameterNames).join("|")})`;
  const nameField = `["'](?:${NAME_KEYS.join("|")})["']\\s*:\\s*["']${name}["']`;
  const argumentField = `["'](?:${ARGUMENT_KEYS.join("|")})["']\\s*:`;
  const shapes = [
    `${nameField}\\s*,\\s*(?:${argumentField}|["']${parameter}["'])`, // {"name": "bash", "args": …
    `${argumentField}[^\\n]{0,300}${nameField}`, // {"args": …, "name": "bash"}
    `<[\\w:-]{1,30}\\s+tool\\s*=\\s*["']?${name}\\b`, // <acton tool="bash">
    `<(?:act|func|call|use)[\\w-]{0,20}\\s+name\\s*=\\s*["']?${name}\\b`, // <function name="bash">
    `^(?:\\[|print\\((?:\\w+\\.)?)?${name}\\(${parameter}\\s*=.*\\)\\]?$`, // [bash(command="ls")]
    `^Action: *${name}\\s+Action Input:`,
  ];
  return shapes.some((shape) => new RegExp(shape, "m").test(text));
}

export function isJson(text: string): boolean {
  return endOfJson(text, 0) === text.length && jsonOrText(text) !== text;
}
