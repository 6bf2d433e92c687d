// Reads an action's arguments from its body: child tags, a JSON object, or bare text.
import { readChildren } from "./child-tags.ts";
import {
  type Action,
  type Args,
  findTool,
  parameterNames,
  requiredNames,
  type Tool,
} from "./tool.ts";
import { parseExactly } from "./values.ts";

export type Body = { form: "tags" | "json" | "bare" | "empty"; args: Args; mistake?: string };

// This matches the start of {} and of {"path": …, but not of the shell's { one; two; }.
const JSON_OBJECT = /^\{\s*(\}|"[\w.$-]+"\s*:)/;

export function readBody(body: string, tool?: Tool): Body {
  // `readChildren` needs the </action> to recognise the end of the last child tag.
  const children = readChildren(`${body}</action>`, 0, tool);
  if (children) {
    let mistake = children.problem ?? children.mistake;
    if (body.slice(children.end).trim()) mistake ??= "There is text outside the parameters' tags.";
    return { form: "tags", args: children.args, mistake };
  }
  const text = body.trim();
  if (text === "") return { form: "empty", args: {} };
  if (JSON_OBJECT.test(text)) return readJson(text, tool);
  return readBare(text, tool);
}

// This never throws, so an action with a broken body can still be shown and logged.
export function argsOf({ tool, body }: Action, tools: Tool[]): Args {
  return readBody(body, findTool(tools, tool)).args;
}

export function readJson(text: string, tool?: Tool): Body {
  const args: Args = {};
  try {
    const parsed = tool?.schema ? parseExactly(text) : JSON.parse(text);
    for (const [name, value] of Object.entries(parsed)) {
      if (!tool?.kinds?.[name]) args[name] = value;
      else if (typeof value !== "object") args[name] = String(value);
      else if (value !== null) {
        return { form: "json", args: {}, mistake: `"${name}" must be a string or a number.` };
      }
    }
    return { form: "json", args };
  } catch (error) {
    return { form: "json", args: {}, mistake: `The JSON is broken: ${(error as Error).message}.` };
  }
}

// Text with no tags, such as `ls` for bash, is the first argument, if no other one is required.
function readBare(text: string, tool?: Tool): Body {
  const refuse = (mistake: string): Body => ({ form: "bare", args: {}, mistake });
  if (/<action\s/i.test(text)) return refuse("Close each action with </action>.");
  if (text.startsWith("```")) return refuse("Leave out the code fence.");
  const [first] = parameterNames(tool);
  const needsAnother = requiredNames(tool).some((name) => name !== first);
  if (!first || needsAnother) return refuse("Name each argument.");
  return { form: "bare", args: { [first]: text } };
}
