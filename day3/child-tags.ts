// Reads an action's arguments from child tags. Values are raw text, so code needs no escaping.
import type { Body } from "./body.ts";
import { find } from "./find.ts";

const CHILD = /\s*<([a-z_]\w*)\s*(\/?)>/iy;
const CDATA = /^\s*<!\[CDATA\[(.*)\]\]>\s*$/s;
const FILE_TEXT = ["content", "old", "new"];
const MAY_HOLD_TAGS = [...FILE_TEXT, "command"];

export const FILE_TEXT_END = new RegExp(`</(${FILE_TEXT.join("|")})>`, "i");
export const AMBIGUOUS = `I cannot tell where a value ends, because it holds our own tags. \
Nothing ran. Send the action's body as one JSON object, and write each </ in it as <\\/.`;

// `fault` makes the whole reply unusable.
type Children = Body & { end: number; fault?: string };

export function readChildren(text: string, start: number, parameters: string[]) {
  if (!find(CHILD, text, start)) return undefined;
  const children: Children = { args: {}, end: start };
  for (let open = find(CHILD, text, start); open; open = find(CHILD, text, children.end)) {
    const name = open.groups[0].toLowerCase();
    const empty = { start: open.end, end: open.end };
    const close = open.groups[1] ? empty : find(closingTag(name, parameters), text, open.end);
    if (!close) return { ...children, fault: unclosed(name, parameters) };
    const value = text.slice(open.end, close.start);
    if (isAmbiguous(name, value)) return { ...children, fault: AMBIGUOUS };
    if (Object.hasOwn(children.args, name)) children.problem = `<${name}> is given twice.`;
    children.args[name] = unwrap(name, value);
    children.end = close.end;
  }
  return children;
}

// A file may well hold "</content>", so that only counts where the action could go on from it.
function closingTag(name: string, parameters: string[]): RegExp {
  if (!MAY_HOLD_TAGS.includes(name) || !parameters.includes(name)) {
    return new RegExp(`</${name}\\s*>`, "gi");
  }
  const next = ["/action", ...parameters.filter((other) => other !== name)].join("|");
  return new RegExp(`</${name}\\s*>(?=\\s*<(?:${next})\\s*/?>)`, "gi");
}

// In text that quotes an action, the end that we found may be the quote's. A guess loses data.
function isAmbiguous(name: string, value: string): boolean {
  if (name === "new" && /<\/old>\s*<new>/i.test(value)) return true;
  let depth = 0;
  for (const [, slash, again] of value.matchAll(
    new RegExp(`<(/?)${name}>(?=(\\s*<${name}>)?)`, "gi"),
  )) {
    if (slash && again && depth === 0) return true; // or the parameter is given twice
    depth = Math.max(0, depth + (slash ? -1 : 1));
  }
  return depth > 0 && /<action/i.test(value);
}

function unwrap(name: string, value: string): string {
  const section = CDATA.exec(value)?.[1];
  if (section !== undefined && !section.includes("]]>")) return section;
  return FILE_TEXT.includes(name) ? value.replace(/^\r?\n/, "") : value.trim();
}

function unclosed(name: string, parameters: string[]): string {
  const next = [...parameters.filter((other) => other !== name), "/action"].join("> or <");
  return `<${name}> must end with </${name}>, followed by nothing but <${next}>.`;
}
