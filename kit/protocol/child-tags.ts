// Reads an action's arguments from child tags. Values are raw text, so code needs no escaping.
import { matchFrom } from "./match.ts";
import { type Args, isRaw, parameterNames, type Tool } from "./tool.ts";

// A mistake costs one action. A problem means that we cannot tell where the action ends.
export type Children = { args: Args; end: number; mistake?: string; problem?: string };

const OPENING = /\s*<(?<name>[a-z_][\w-]*)\s*(?<selfClosing>\/?)>/iy;
const CDATA = /^\s*<!\[CDATA\[(.*)\]\]>\s*$/s;
// A small model balances the brackets that its value opened: <new>if (a) {</new>}</action>.
const STRAY_BRACKETS = "[\\s)\\]};]{1,8}";
// At most an answer with no tag in it is left of the reply, so no value can end later.
const LAST_WORDS = /(?:<final>[^<]*(?:<\/final>\s*)?)?$/.source;
export const END_OF_ACTIONS = new RegExp(`\\s*(?:\`{3}\\s*)?(?=${LAST_WORDS})`, "iy");

export const AMBIGUOUS = `I cannot tell where a value ends, because it holds our own tags. \
Nothing ran. Send the action's body as one JSON object, and write each </ in it as <\\/.`;

// Gives undefined if no child tag opens at `start`. `parent` is the tag that they stand in.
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

// A file may well hold "</content>", so that only counts where the action could go on from it,
// or at the end of the reply.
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

// In text that quotes an action, the end that we found may be the quote's. A guess loses data.
function isAmbiguous(name: string, value: string, tool?: Tool): boolean {
  // The value before this one may have ended here, and not where we took it to.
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

// The line break after an opening tag belongs to the tag.
function unwrap(name: string, value: string, tool?: Tool): string {
  const section = tool?.kinds?.[name] && CDATA.exec(value)?.[1];
  if (section !== undefined && !section.includes("]]>")) return section;
  return isRaw(name, tool) ? value.replace(/^\r?\n/, "") : value.trim();
}

function unclosed(name: string, tool?: Tool): string {
  const next = whatMayFollow(name, tool).join("> or <");
  return `<${name}> must end with </${name}>, followed by nothing but <${next}>.`;
}
