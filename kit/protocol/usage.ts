// Checks an action against its tool, and refuses a wrong one with the right one to copy.
import { readBody } from "./body.ts";
import { findHabit } from "./habits.ts";
import { Refusal } from "./observation.ts";
import { type Args, findTool, parameterNames, requiredNames, type Tool } from "./tool.ts";

export function noSuchTool(tools: Tool[]): Refusal {
  return new Refusal(`No such tool. Use one of these:\n${tools.map(usage).join("\n")}`);
}

export function checkArgs(tool: Tool, body: string): void {
  const mistake = findMistake(findTool([tool], tool.name) ?? tool, body);
  if (mistake) throw new Refusal(`${mistake} Usage:\n${usage(tool)}`);
}

function findMistake(tool: Tool, body: string): string | undefined {
  const { args, mistake, form } = readBody(body, tool);
  if (mistake) return mistake;
  if (form === "bare") return "Name each argument.";
  const unknown = Object.keys(args).find((name) => !parameterNames(tool).includes(name));
  if (unknown) return `There is no parameter "${unknown}".`;
  const missing = requiredNames(tool).find((name) => !Object.hasOwn(args, name));
  if (missing) return `The parameter "${missing}" is missing.`;
  return findHabit(args, tool);
}

function usage(tool: Tool): string {
  return `${tool.example} ${tool.description}`;
}

// Gives undefined for an argument that was left out.
export function wholeNumber(args: Args, name: string): number | undefined {
  if (!args[name]) return undefined;
  if (/^[1-9]\d*$/.test(args[name])) return Number(args[name]);
  throw new Refusal(`${name} must be a whole number, 1 or more.`);
}
