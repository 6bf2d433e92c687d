// A tiny MCP server to try 5-mcp.patch on. It refuses a client that skips the handshake.
import { createInterface } from "node:readline";

const TYPES = {
  text: { type: "string" },
  count: { type: "integer" },
  dryRun: { type: "boolean" },
  tags: { type: "array" },
};
const say = (text, isError) => ({ content: [{ type: "text", text }], isError });
const tool = (name, description, run, properties = {}, required = []) => {
  return { name, description, inputSchema: { type: "object", properties, required }, run };
};
const about = () => `pid ${process.pid}, key ${process.env.OPENAI_API_KEY ? "seen" : "unseen"}`;
const TOOLS = [
  tool("echo", "Repeats its arguments.", (args) => say(JSON.stringify(args)), TYPES, ["text"]),
  tool("about", "Describes this process.", () => say(about())),
  tool("fail", "Reports an error.", () => say("Out of paper.", true)),
  tool("hang", "Never answers.", () => undefined),
  tool("die", "Ends this server.", () => process.exit(7)),
];
const PAGE_TOOLS = 3;

const seen = new Set();

function answer(method, { protocolVersion, cursor, name, arguments: args } = {}) {
  seen.add(method);
  if (method === "initialize") {
    const serverInfo = { name: "fake", version: "1" };
    return { protocolVersion, capabilities: { tools: {} }, serverInfo };
  }
  if (!seen.has("initialize") || !seen.has("notifications/initialized")) {
    throw new Error("The client skipped the handshake.");
  }
  if (method === "tools/call") return TOOLS.find((tool) => tool.name === name).run(args);
  if (method !== "tools/list") return undefined;
  if (cursor) return { tools: TOOLS.slice(PAGE_TOOLS) };
  return { tools: TOOLS.slice(0, PAGE_TOOLS), nextCursor: "rest" };
}

// With --linger it outlives its stdin, as a careless server does, so the client has to end it.
if (process.argv.includes("--linger")) setTimeout(() => {}, 60_000);

createInterface(process.stdin).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  const result = answer(method, params);
  if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});
