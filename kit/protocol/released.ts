// Keeps learners' copies of earlier releases working. The current days use nothing in this file.
import { Refusal, WrongCall } from "./observation.ts";
import type { Args, Tool } from "./tool.ts";
import { usage } from "./usage.ts";

export { readBody } from "./body.ts";

export function noSuchTool(tools: Tool[]): Refusal {
  return new WrongCall("No such tool.", `Use one of these:\n${tools.map(usage).join("\n")}`);
}

export function wholeNumber(args: Args, name: string): number | undefined {
  if (!args[name]) return undefined;
  if (/^\s*[1-9]\d*\s*$/.test(args[name])) return Number(args[name]);
  throw new Refusal(`${name} must be a whole number, 1 or more.`);
}
