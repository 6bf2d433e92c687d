// Parses one <action> tag, even a sloppy one, to find its tool, its arguments and its end.
import { type Body, readBody } from "./body.ts";
import { END_OF_ACTIONS, readChildren } from "./child-tags.ts";
import { matchFrom } from "./match.ts";
import { type Args, findTool, type Tool } from "./tool.ts";

// A call is an action as the model wrote it, with the arguments that were parsed from its body.
export type Call = Body & { tool: string; body: string };
// `isOpen` means that </action> is missing, and the reply ends or <final> starts in its place.
export type ReadAction = { end: number; call?: Call; problem?: string; isOpen?: boolean };

// This matches <action tool="bash"> and <Action name=bash command='ls > a'/>.
const OPENING = /<action(?<attributes>(?:"[^"]*"|'[^']*'|[^<>"']){0,999}?)(?<selfClosing>\/?)>/iy;
const ATTRIBUTE = /\b(\w{1,40})\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))/g;
const CLOSING = /<\/action\s*>/gi;
const UNCLOSED = "Your <action> is not closed with </action>.";

export function readAction(text: string, start: number, tools: Tool[]): ReadAction {
  const opening = matchFrom(OPENING, text, start);
  if (!opening) return { end: text.length, problem: UNCLOSED };
  const { name, tool: toolAttribute, ...attributes } = readAttributes(opening.groups.attributes);
  const toolName = (toolAttribute ?? name ?? "").trim();
  const tool = findTool(tools, toolName);

  let body = "";
  let end = opening.end;
  let isOpen = false;
  if (!opening.groups.selfClosing) {
    // A value may contain "</action>", so we look for the closing tag only after the child tags.
    const children = readChildren(text, opening.end, tool);
    if (children?.problem) return { end: text.length, problem: children.problem };
    let closing = matchFrom(CLOSING, text, children?.end ?? opening.end);
    if (!closing && children && !Object.hasOwn(children.args, "action")) {
      // Every child tag is closed, so no text was lost, and a missing </action> is harmless.
      closing = matchFrom(END_OF_ACTIONS, text, children.end);
      isOpen = true;
    }
    if (!closing) return { end: text.length, problem: UNCLOSED };
    body = text.slice(opening.end, closing.start);
    end = closing.end;
  }
  if (!toolName) return { end, problem: 'Your <action> has no tool="NAME".' };
  const read = readBody(body, tool);
  const args = { ...attributes, ...read.args };
  return { end, isOpen, call: { ...read, tool: toolName, body, args } };
}

export function readAttributes(text: string): Args {
  const attributes: Args = {};
  for (const [, name, doubleQuoted, singleQuoted, bare] of text.matchAll(ATTRIBUTE)) {
    attributes[name.toLowerCase()] = doubleQuoted ?? singleQuoted ?? bare;
  }
  return attributes;
}
