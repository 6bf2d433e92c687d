// Reads one <action>: which tool it names, and with what arguments.
import { readBody } from "./body.ts";
import { find } from "./find.ts";
import type { Args, Tool } from "./tool.ts";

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

  const close = open.groups[1] ? { start: open.end, end: open.end } : find(CLOSE, text, open.end);
  if (!close) return { end: text.length, problem: UNCLOSED };
  if (!toolName) return { end: close.end, problem: 'Your <action> has no tool="NAME".' };
  const body = readBody(text.slice(open.end, close.start).trim(), tool);
  const action = { tool: toolName.trim(), args: { ...args, ...body.args }, problem: body.problem };
  return { end: close.end, action };
}
