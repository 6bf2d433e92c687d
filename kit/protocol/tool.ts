// Defines a tool, an action (a request to run a tool) and an observation (the action's result).
import { RELEASED_TOOLS } from "./released-tools.ts";

// A value from a tag is a string. One from JSON is whatever was sent, unless it has a kind.
// biome-ignore lint/suspicious/noExplicitAny: each tool knows the types of its own arguments.
export type Args = Record<string, any>;

// A parameter's kind says how its value is cleaned. "text" is left raw. Other kinds are trimmed and
// lose any Markdown around them. "firstLine" is the line number at which a tool starts to read.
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
  const?: unknown;
  $ref?: string;
  $defs?: Record<string, Schema>;
};

export type Tool = {
  name: string;
  description: string;
  example: string; // This is a complete action. Without one, small models invent their own tags.
  parameters: string[]; // A "?" marks an optional one.
  kinds?: Record<string, Kind>; // A parameter with no kind gets its value as it was sent.
  readOnly?: boolean;
  failsCleanly?: boolean; // When it fails, it has changed nothing.
  leavesWorkspaceAlone?: boolean; // It changes something, but nothing that --verify could check.
  isPlan?: boolean; // Its result is the model's plan, which is shown to the user.
  mayJoinAnswer?: boolean; // A fully ticked list may come with <final>. It becomes `reply.ticked`.
  schema?: Schema; // An MCP tool has its own JSON Schema for its arguments.
  source?: { server: string; bytes: number }; // Its MCP server, and its size in each request.
  run: (args: Args, signal: AbortSignal) => string | Promise<string>;
};

// The body is the text between the action's tags.
export type Action = { tool: string; body: string };

export type Observation = {
  tool: string;
  status: "ok" | "failed" | "refused"; // A refused action never ran, and a failed one did.
  text: string;
  headline?: string; // This summarises the error for the user, if the start of `text` does not.
  subject?: string; // For a refused action, this is the start of its first argument.
  teachesTags?: boolean; // `text` explains our tags, so --native sends `headline` instead.
  usersWords?: string; // This is the user's reason for saying no. Compaction must keep it.
  firstLine?: number; // `text` is a part of a file, which starts at this line.
  isPlan?: boolean;
  effect?: "write" | "shell"; // The action may have changed files, by a write or by a command.
  hadNothingToDo?: boolean; // It failed only because nothing would change, so later changes run.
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
