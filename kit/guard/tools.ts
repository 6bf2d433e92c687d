// Matches a call to an MCP tool against an approval: the tool's name, or SERVER__* for a server.
import { toolName } from "../protocol/index.ts";
import type { Request } from "./request.ts";

const TOOL_OR_SERVER = /^[^\s*]+__([^\s*]+|\*)$/; // This matches git__git_log and git__*.

export function namesTool(approval: string): boolean {
  return TOOL_OR_SERVER.test(approval);
}

// We compare the server's whole name, so "a__*" does not approve the tools of a server "a__b".
export function coversCall(approval: string, { verb, subject, server }: Request): boolean {
  if (verb !== "Call") return false;
  if (!approval.endsWith("__*")) return toolName(approval) === subject;
  return server !== undefined && wholeServer(approval.slice(0, -3)) === wholeServer(server);
}

export function wholeServer(server: string): string {
  return `${server.replace(/[^\w-]/g, "_")}__*`;
}
