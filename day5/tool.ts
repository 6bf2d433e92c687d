// What a tool is. The prompt's text and the check of its arguments both derive from this record.

export type Args = Record<string, string>;

export type Tool = {
  name: string;
  description: string;
  parameters: string[]; // a "?" marks an optional one
  readOnly: boolean;
  run: (args: Args, signal: AbortSignal) => string | Promise<string>;
};

// What a tool throws when it has not been allowed to start.
export class Refusal extends Error {}

export function signature(tool: Tool): string {
  return `${tool.name}(${tool.parameters.join(", ")})`;
}

export function parameterNames(tool?: Tool): string[] {
  return tool?.parameters.map((parameter) => parameter.replace("?", "")) ?? [];
}

export function checkArgs(tool: Tool, args: Args): string | undefined {
  const unknown = Object.keys(args).find((name) => !parameterNames(tool).includes(name));
  const missing = tool.parameters.find((name) => !name.endsWith("?") && !(name in args));
  if (unknown) return `There is no parameter "${unknown}".`;
  if (missing) return `The parameter "${missing}" is missing.`;
}

export function count(args: Args, name: string): number | undefined {
  if (/^[1-9]\d*$/.test(args[name])) return Number(args[name]);
  if (args[name]) throw new Refusal(`${name} must be a whole number, 1 or more.`);
}
