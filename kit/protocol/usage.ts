// Checks an action's arguments. If they are wrong, the error shows the model a correct example.
import { readBody } from "./body.ts";
import { findHabit } from "./habits.ts";
import { WrongCall } from "./observation.ts";
import { findTool, isNumber, parameterNames, requiredNames, type Tool } from "./tool.ts";

export function checkArgs(tool: Tool, body: string): void {
  const mistake = findMistake(findTool([tool], tool.name) ?? tool, body);
  if (mistake) throw new WrongCall(mistake, `Usage:\n${usage(tool)}`);
}

function findMistake(tool: Tool, body: string): string | undefined {
  const { args, mistake, form } = readBody(body, tool);
  if (mistake) return mistake;
  if (form === "bare") return "Name each argument.";
  const unknown = Object.keys(args).find((name) => !parameterNames(tool).includes(name));
  if (unknown) return `There is no parameter "${unknown}".`;
  const missing = requiredNames(tool).find((name) => !Object.hasOwn(args, name));
  if (missing) return `The parameter "${missing}" is missing.`;
  const isBadNumber = (name: string) => isNumber(name, tool) && !/^([1-9]\d*)?$/.test(args[name]);
  const notANumber = Object.keys(args).find(isBadNumber);
  return notANumber ? `${notANumber} must be a whole number, 1 or more.` : findHabit(args, tool);
}

export function usage(tool: Tool): string {
  return `${tool.example} ${tool.description}`;
}
