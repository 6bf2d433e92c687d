// Parses an action's arguments from child tags, such as <path>a.js</path>. Values are raw text.
import { matchFrom } from "./match.ts";
import { type Args, isRaw, parameterNames, type Tool } from "./tool.ts";

// A `mistake` fails one action. A `problem` fails the whole reply, as the action's end is unclear.
export type Children = { args: Args; end: number; mistake?: string; problem?: string };

const OPENING = /\s*<(?<name>[a-z_][\w-]*)\s*(?<selfClosing>\/?)>/iy;
const CDATA = /^\s*<!\[CDATA\[(.*)\]\]>\s*$/s;
// A small model may close a value's brackets after the tag: <new>if (a) {</new>}</action>.
const STRAY_BRACKETS = "[\\s)\\]};]{1,8}";
// This matches the end of the reply, with an optional <final> answer that contains no other tag.
const LAST_WORDS = /(?:<final>[^<]*(?:<\/final>\s*)?)?$/.source;
export const END_OF_ACTIONS = new RegExp(`\\s*(?:\`{3}\\s*)?(?=${LAST_WORDS})`, "iy");

export const AMBIGUOUS = `I cannot tell where a value ends, because it holds our own tags. \
Nothing ran. Send the action's body as one JSON object, and write each </ in it as <\\/.`;

// Returns undefined if no child tag opens at `start`. `parent` is the name of the enclosing tag.
export function readChildren(
  text: string,
  start: number,
  tool?: Tool,
  parent = "action",
): Children | undefined {
  let opening = matchFrom(OPENING, text, start);
  if (!opening) return undefined;
  const children: Children = { args: {}, end: start };
  while (opening) {
    const written = opening.groups.name;
    const name = parameterNames(tool).includes(written) ? written : written.toLowerCase();
    let value = "";
    children.end = opening.end;
    if (!opening.groups.selfClosing) {
      const closing = matchFrom(closingTag(name, tool, parent), text, opening.end);
      if (!closing) return { ...children, problem: unclosed(name, tool) };
      value = text.slice(opening.end, closing.start);
      children.end = closing.end;
    }
    if (isAmbiguous(name, value, tool)) return { ...children, problem: AMBIGUOUS };
    if (Object.hasOwn(children.args, name)) children.mistake = `<${name}> is given twice.`;
    children.args[name] = unwrap(name, value, tool);
    if (matchFrom(END_OF_ACTIONS, text, children.end)) break;
    opening = matchFrom(OPENING, text, children.end);
  }
  return children;
}

// A file's text may contain "</content>". So that tag ends the value only if it is followed by
// another parameter, by the parent's closing tag, or by the end of the reply.
function closingTag(name: string, tool: Tool | undefined, parent: string): RegExp {
  const isCode = isRaw(name, tool) || tool?.kinds?.[name] === "shell";
  const mayHoldTags = isCode && parameterNames(tool).includes(name);
  if (!mayHoldTags) return new RegExp(`</${name}\\s*>`, "gi");
  const next = whatMayFollow(name, tool, parent).join("|");
  const goesOn = `(?=\\s*(?:<(?:${next})\\s*/?>|${LAST_WORDS}))`;
  return new RegExp(`</${name}\\s*>(?:${goesOn}|${STRAY_BRACKETS}(?=</${parent}>))`, "gi");
}

function whatMayFollow(name: string, tool?: Tool, parent = "action"): string[] {
  return [...parameterNames(tool).filter((other) => other !== name), `/${parent}`];
}

// If a value quotes an action, its closing tag may belong to the quote. Guessing could lose data.
function isAmbiguous(name: string, value: string, tool?: Tool): boolean {
  // The previous value may really end inside this one, later than we assumed.
  const otherStart = new RegExp(`</(${whatMayFollow(name, tool).join("|")})>\\s*<${name}>`, "i");
  if (otherStart.test(value)) return true;
  const ownTag = new RegExp(`<(?<slash>/?)${name}>(?=(?<reopened>\\s*<${name}>)?)`, "gi");
  let unclosedTags = 0;
  for (const tag of value.matchAll(ownTag)) {
    if (!tag.groups?.slash) unclosedTags++;
    else if (unclosedTags > 0) unclosedTags--;
    else if (tag.groups.reopened) return true; // The parameter may have been given twice.
  }
  return unclosedTags > 0 && /<action/i.test(value);
}

// Removes a CDATA wrapper. Without one, raw text loses a leading line break; other text is trimmed.
function unwrap(name: string, value: string, tool?: Tool): string {
  const section = tool?.kinds?.[name] && CDATA.exec(value)?.[1];
  if (section !== undefined && !section.includes("]]>")) return section;
  return isRaw(name, tool) ? value.replace(/^\r?\n/, "") : value.trim();
}

function unclosed(name: string, tool?: Tool): string {
  const next = whatMayFollow(name, tool).join("> or <");
  return `<${name}> must end with </${name}>, followed by nothing but <${next}>.`;
}
