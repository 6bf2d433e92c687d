// What a tool is. The prompt's text and the check of its arguments both derive from this record.

export type Args = Record<string, string>;

export type Tool = {
  name: string;
  description: string;
  parameters: string[]; // a "?" marks an optional one
  run: (args: Args, signal: AbortSignal) => string | Promise<string>;
};

// A whole action, ready to copy. Shown only a signature, small models make up tags of their own.
export function usage(tool: Tool): string {
  const [names, { parameters }] = [parameterNames(tool), tool];
  const optional = names.filter((_, i) => parameters[i].endsWith("?"));
  const shown = names.filter((name, i) => i === 0 || !optional.includes(name));
  const body = JSON.stringify(Object.fromEntries(shown.map((name) => [name, "..."])));
  const note = optional.length > 0 ? ` Optional: ${optional.join(", ")}.` : "";
  return `<action tool="${tool.name}">${body}</action> ${tool.description}${note}`;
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
