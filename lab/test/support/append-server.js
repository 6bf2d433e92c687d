// An MCP server with one tool, which adds a line to a file in the workspace.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const text = { type: "string" };
const append = { name: "append", inputSchema: { type: "object", properties: { file: text } } };

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") appendFileSync(params.arguments.file, "from the server\n");
  const result = { tools: [append], content: [] };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
}
