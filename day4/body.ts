// Reads an action's arguments from its body: a JSON object, or bare text for the first parameter.
import { type Args, parameterNames, type Tool } from "./tool.ts";

export type Body = { args: Args; problem?: string };

const JSON_OBJECT = /^\{\s*(\}|"\w+"\s*:)/; // and not the shell's { one; two; }

export function readBody(body: string, tool?: Tool): Body {
  if (JSON_OBJECT.test(body)) return readJson(body);
  if (body === "") return { args: {} };
  if (/<action\s/i.test(body)) return { args: {}, problem: "Close each action with </action>." };
  if (body.startsWith("```")) return { args: {}, problem: "Leave out the code fence." };
  const [first] = parameterNames(tool);
  const needsMore = tool?.parameters.slice(1).some((name) => !name.endsWith("?"));
  if (first && !needsMore) return { args: { [first]: body } };
  return { args: {}, problem: "Name each argument." };
}

function readJson(body: string): Body {
  try {
    const given = Object.entries(JSON.parse(body)).filter(([, value]) => value !== null);
    const nested = given.find(([, value]) => typeof value === "object");
    if (nested) return { args: {}, problem: `"${nested[0]}" must be a string or a number.` };
    return { args: Object.fromEntries(given.map(([name, value]) => [name, String(value)])) };
  } catch (error) {
    return { args: {}, problem: `The JSON is broken: ${(error as Error).message}.` };
  }
}
