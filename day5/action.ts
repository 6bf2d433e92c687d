// Reads one <action>: which tool it names, and with what arguments.
import { readBody } from "./body.ts";
import { readChildren } from "./child-tags.ts";
import { find } from "./find.ts";
import { type Args, parameterNames, type Tool } from "./tool.ts";

// A problem here is a bad argument, and costs one action. One in `Read` costs the whole reply.
export type Action = { tool: string; args: Args; problem?: string };
export type Read = { end: number; action?: Action; problem?: string };

const OPEN = /<action((?:"[^"]*"|'[^']*'|[^<>"']){0,999}?)(\/?)>/iy;
const ATTRIBUTE = /\b(\w{1,40})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))/g;
const CLOSE = /<\/action\s*>/gi;
const UNCLOSED = "Your <action> is not closed with </action>.";

export function readAction(text: string, start: number, tools: Tool[]): Read {
  const open = find(OPEN, text, start);
  if (!open) return { end: text.length, problem: UNCLOSED };
  const attributes: Args = {};
  for (const [, key, ...value] of open.groups[0].matchAll(ATTRIBUTE)) {
    attributes[key.toLowerCase()] = value.join("");
  }
  const { name, tool: toolName = name, ...args } = attributes;
  const tool = tools.find((tool) => tool.name === toolName?.trim());

  const children = open.groups[1] ? undefined : readChildren(text, open.end, parameterNames(tool));
  if (children?.fault) return { end: text.length, problem: children.fault };
  const from = children?.end ?? open.end;
  const close = open.groups[1] ? { start: from, end: from } : find(CLOSE, text, from);
  if (!close) return { end: text.length, problem: UNCLOSED };
  if (!toolName) return { end: close.end, problem: 'Your <action> has no tool="NAME".' };
  const rest = text.slice(from, close.start).trim();
  const body = children ?? readBody(rest, tool);
  if (children && rest) body.problem ??= "There is text outside the parameters' tags.";
  const action = { tool: toolName.trim(), args: { ...args, ...body.args }, problem: body.problem };
  return { end: close.end, action };
}
