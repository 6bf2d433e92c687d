// Writes actions and prose in one standard (canonical) form, which simple regexes can parse.
import type { Call } from "./action.ts";
import { withoutMarkdown } from "./habits.ts";
import { type Args, parameterNames, type Tool } from "./tool.ts";

const BLOCK_TAG = /<(?=\/?(?:action|final))/gi;
const ENDS_A_BLOCK = /<(?=\/action|\/?final)/gi;
const JSON_EXAMPLE = />\s*\{/; // As in <action tool="add">{"a":1}</action>.
const TAG_NAME = /^(?!action$|final$)[a-z_][a-z_\d]*$/;

// Escapes an <action> or <final> that the prose only mentions, so that the parser ignores it.
export function writeProse(text: string): string {
  return text.replace(BLOCK_TAG, "&lt;");
}

// Writes a reply in which `calls` follow the model's own words.
export function writeReply(words: string, calls: { tool: string; args: Args }[]): string {
  const actions = calls.map((call) => writeAction({ ...call, form: "json", body: "" }));
  return [writeProse(words), ...actions].join("\n");
}

export function writeAction(call: Call, tool?: Tool): string {
  const name = call.tool.replace(/["<>]/g, "_");
  const body = writeBody({ ...call, args: withoutMarkdown(call.args, tool) }, tool);
  return `<action tool="${name}">${body}</action>`;
}

function writeBody({ body, args, form, mistake }: Call, tool?: Tool): string {
  // A wrong body stays as the model wrote it, and `checkArgs` then says what is wrong with it.
  if (mistake) return body.replace(ENDS_A_BLOCK, "&lt;");
  // Child tags are used only if the tool's example uses them. Every agent can parse a JSON body.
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

// A multi-line value starts on a new line. The parser drops that first line break.
function writeTags(args: Args): string {
  let tags = "";
  for (const [name, value] of Object.entries(args)) {
    const lineBreak = value.includes("\n") ? "\n" : "";
    tags += `<${name}>${lineBreak}${value}</${name}>`;
  }
  return tags;
}
