// Builds the entries of mcp.json that the MCP tests use.
import { join } from "node:path";
import { ROOT } from "../../harness/course.ts";

export const node = (path, ...args) => ({
  command: process.execPath,
  args: [join(ROOT, path), ...args],
});
export const reference = (name, ...args) =>
  node(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`, ...args);
export const mirror = (plan) => node("lab/test/support/mirror-server.js", JSON.stringify(plan));
export const variable = (name) => `\${${name}}`;
