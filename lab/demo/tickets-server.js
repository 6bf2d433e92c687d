// A whole MCP server, for the demo and the checks: an issue tracker with one made-up ticket.
import { createInterface } from "node:readline";

const TICKETS = new Map([[7, "median([10, 9, 2]) gives 2, and should give 9."]]);
const TOOL = {
  name: "get-ticket",
  description: "Read a ticket.",
  inputSchema: { type: "object", properties: { id: { type: "integer" } }, required: ["id"] },
};

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "tickets", version: "1" },
  }),
  "tools/list": () => ({ tools: [TOOL] }),
  "tools/call": ({ arguments: { id } }) => ({
    content: [
      { type: "text", text: TICKETS.get(id) ?? `There is no ticket ${JSON.stringify(id)}.` },
    ],
    isError: !TICKETS.has(id),
  }),
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = METHODS[method]?.(params);
  const error = result ? undefined : { code: -32601, message: "Method not found" };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result, error }));
}
