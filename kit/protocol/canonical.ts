// Writes actions and prose in the one form that two short regular expressions read correctly.
import type { Call } from "./action.ts";
import { withoutMarkdown } from "./habits.ts";
import { type Args, parameterNames, type Tool } from "./tool.ts";

const BLOCK_TAG = /<(?=\/?(?:action|final))/gi;
const ENDS_A_BLOCK = /<(?=\/action|\/?final)/gi;
const JSON_EXAMPLE = />\s*\{/; // As in <action tool="add">{"a":1}</action>.
const TAG_NAME = /^(?!action$|final$)[a-z_][a-z_\d]*$/;

// A tag that is only being talked about must not be found by the expressions.
export function writeProse(text: string): string {
  return text.replace(BLOCK_TAG, "&lt;");
}

export function writeAction(call: Call, tool?: Tool): string {
  const name = call.tool.replace(/["<>]/g, "_");
  const body = writeBody({ ...call, args: withoutMarkdown(call.args, tool) }, tool);
  return `<action tool="${name}">${body}</action>`;
}

function writeBody({ body, args, form, mistake }: Call, tool?: Tool): string {
  // A wrong body stays as the model wrote it, and `checkArgs` then says what is wrong with it.
  if (mistake) return body.replace(ENDS_A_BLOCK, "&lt;");
  // Each tool's example shows the form that its program can read. Every program can read JSON.
  const takesTags = tool !== undefined && !JSON_EXAMPLE.test(tool.example);
  if (form !== "json" && takesTags && fitsInTags(args, tool)) return writeTags(args);
  return JSON.stringify(args)
    .replaceAll("</", "<\\/")
    .replace(/<(?=final)/gi, "\\u003c");
}

function fitsInTags(args: Args, tool: Tool): boolean {
  const names = parameterNames(tool);
  const ownTag = new RegExp(`</?(${[...names, "action", "final"].join("|")})\\b`, "i");
  return Object.entries(args).every(([name, value]) => {
    const isTag = TAG_NAME.test(name) && names.includes(name);
    return isTag && typeof value === "string" && !ownTag.test(value);
  });
}

// A value of several lines starts on a line of its own. The reader drops that first line break.
function writeTags(args: Args): string {
  let tags = "";
  for (const [name, value] of Object.entries(args)) {
    const lineBreak = value.includes("\n") ? "\n" : "";
    tags += `<${name}>${lineBreak}${value}</${name}>`;
  }
  return tags;
}
