// A server that prints a banner, pings, lists its tools in pages, and will not leave. Its tools misbehave.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const tool = (name, properties = {}) => ({ name, inputSchema: { type: "object", properties } });
process.on("SIGTERM", () => {});
setInterval(() => {}, 1000);
console.log("Starting up {");

let opening;
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (method === "initialize") {
    opening = id;
    send({ id: "p", method: "ping" });
  }
  if (id === "p") send({ id: opening, result: {} });
  if (method === "tools/list" && params.cursor === undefined) {
    send({ id, result: { tools: [tool("hang"), tool("odd", { "a(": {} })], nextCursor: "2" } });
  }
  if (params?.cursor === "2")
    send({ id, result: { tools: [tool("flood"), tool("die"), tool("large")] } });
  if (method === "notifications/cancelled") writeFileSync("cancelled", "");
  if (params?.name === "flood") process.stdout.write("x".repeat(20_000_000));
  if (params?.name === "large") send({ id, result: { content: [], padding: "x".repeat(9e6) } });
  if (params?.name === "die") process.stderr.write("Out of luck", () => process.exit(9));
}
