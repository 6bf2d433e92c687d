// What a tool is, what a request to run one is, and what comes of it.
import { RELEASED_TOOLS } from "./released-tools.ts";

// A value from a tag is a string. One from JSON is whatever was sent, unless it has a kind.
// biome-ignore lint/suspicious/noExplicitAny: each tool knows the types of its own arguments.
export type Args = Record<string, any>;

// A value with a kind is always a string. "text" is left raw. The others are trimmed, and lose any
// Markdown around them. A tool with a "firstLine" gives a page of lines, which starts at that one.
export type Kind = "text" | "word" | "file" | "shell" | "count" | "seconds" | "firstLine";

// This is the part of JSON Schema that we read.
export type Schema = {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  definitions?: Record<string, Schema>;
  enum?: unknown[];
  $ref?: string;
  $defs?: Record<string, Schema>;
};

export type Tool = {
  name: string;
  description: string;
  example: string; // A whole action. Shown only a signature, small models make up their own tags.
  parameters: string[]; // A "?" marks an optional one.
  kinds?: Record<string, Kind>; // A parameter with no kind gets its value as it was sent.
  readOnly?: boolean;
  failsCleanly?: boolean; // When it fails, it has changed nothing.
  isPlan?: boolean; // Its result is the model's plan, which the person is shown.
  schema?: Schema; // It brings a JSON Schema of its own.
  source?: { server: string; bytes: number }; // It is a server's, and takes this much of a request.
  run: (args: Args, signal: AbortSignal) => string | Promise<string>;
};

// The body is the text between the action's tags.
export type Action = { tool: string; body: string };

export type Observation = {
  tool: string;
  status: "ok" | "failed" | "refused"; // A refused action never ran, and a failed one did.
  text: string;
  headline?: string; // For the screen, where the start of the text does not say what went wrong.
  subject?: string; // For one that was refused, the start of its first argument.
  teachesTags?: boolean; // Its text shows how to write an action. Its headline does not.
  usersWords?: string; // What the person said in refusing it, which a summary must not lose.
  firstLine?: number; // The text is a page, which starts at this line.
  isPlan?: boolean;
  effect?: "write" | "shell"; // The action may have changed something, in this way.
  hadNothingToDo?: boolean; // It failed only for that reason, so it holds up no later change.
};

export function findTool(tools: Tool[], name: string): Tool | undefined {
  const tool = tools.find((tool) => tool.name === name);
  return tool && { ...RELEASED_TOOLS[`${name}(${tool.parameters})`], ...tool };
}

export function hasKind(kind: Kind, tool?: Tool): boolean {
  return Object.values(tool?.kinds ?? {}).includes(kind);
}

export function valuesOfKind(kind: Kind, args: Args, tool?: Tool): string[] {
  const names = Object.keys(args).filter((name) => tool?.kinds?.[name] === kind);
  return names.map((name) => args[name]);
}

export function isNumber(name: string, tool?: Tool): boolean {
  return ["count", "seconds", "firstLine"].includes(tool?.kinds?.[name] ?? "");
}

export function isRaw(name: string, tool?: Tool): boolean {
  return (tool?.kinds?.[name] ?? "text") === "text";
}

export function parameterNames(tool?: Tool): string[] {
  return tool?.parameters.map((parameter) => parameter.replace("?", "")) ?? [];
}

export function requiredNames(tool?: Tool): string[] {
  return tool?.parameters.filter((parameter) => !parameter.endsWith("?")) ?? [];
}
