// An MCP server that sends whatever a test asks for. Its first argument is JSON with these fields:
//   pages    maps each cursor to a page of tools. "first" is the page that needs no cursor.
//   results  maps a tool's name to its result. Any other tool returns the arguments that it got.
//   logs     lists objects to print before each response, with the request's id added.
//   space    is white space to put inside each response.
//   envelope replaces the jsonrpc field of each response.
import { createInterface } from "node:readline";

const plan = JSON.parse(process.argv[2]);
const { pages, results = {}, logs = [], space = "", envelope = { jsonrpc: "2.0" } } = plan;

function resultOf(method, params) {
  if (method === "tools/list") return pages[params.cursor ?? "first"];
  if (method !== "tools/call") return {};
  const text = JSON.stringify(params.arguments);
  return params.name in results ? results[params.name] : { content: [{ type: "text", text }] };
}

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = resultOf(method, params);
  const error = result === undefined ? { code: -32602, message: "Invalid cursor" } : undefined;
  for (const log of logs) console.log(JSON.stringify({ id, ...log }));
  console.log(JSON.stringify({ ...envelope, id, result, error }).replace("{", `{${space}`));
}
