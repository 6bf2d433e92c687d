// --mcp FILE: starts the MCP servers that the file lists, and adds their tools to ours.
import { EventEmitter, once } from "node:events";
import type { Changes } from "../kit/files/index.ts";
import type { Permit } from "../kit/guard/index.ts";
import type { Schema, Tool } from "../kit/protocol/index.ts";
import * as protocol from "../kit/protocol/index.ts";
import type { Settings } from "../kit/settings/index.ts";
import type { Server } from "../kit/shell/index.ts";
import * as shell from "../kit/shell/index.ts";
import type { Listener } from "../kit/turn/index.ts";

type Listed = { name: string; description?: string; inputSchema?: Schema };
type Resource = { text?: string; blob?: string; mimeType?: string };
type Part = { type: string; text?: string; data?: string; resource?: Resource; uri?: string };
type Result = { content?: Part[]; structuredContent?: unknown };
type Images = { attach: (name: string, bytes: Buffer) => string };
type Parts = { permit: Permit; changes: Changes; images?: Images };
type ToText = (part: Part) => string;
type Connection = Awaited<ReturnType<typeof connect>>;

const clientInfo = { name: "tagloop", version: "1" };
const HANDSHAKE = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo };
const INTRODUCTION = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": clientInfo,
};
const NO_SUCH_METHOD = { code: -32601, message: "Method not found" };

// The kit reads the file and starts each server. If one fails, the kit says so and the others run.
export function mcpTools(settings: Settings, parts: Parts, show: Listener): Promise<Tool[]> {
  return shell.toolsOfServers(settings, show, async (server) => {
    const connection = await connect(server);
    const all: Listed[] = [];
    let cursor: string | undefined;
    do {
      const page = await connection.request("tools/list", { cursor });
      all.push(...page.tools);
      cursor = page.nextCursor;
    } while (cursor);
    const enabled = all.filter((listed) => !server.disabledTools.includes(listed.name));
    return enabled.map((listed) => toTool(server.name, listed, connection, parts));
  });
}

// MCP uses JSON-RPC: each line is one JSON message, and a response has the id of its request.
async function connect(server: Server) {
  const responses = new EventEmitter();
  let lastId = 0;
  let _meta: object | undefined;
  const send = (message: object) => server.write(JSON.stringify({ jsonrpc: "2.0", ...message }));

  server.onMessage(({ id, method, result, error }) => {
    if (id === undefined) return; // A message with no id is a notification, and needs no answer.
    if (method === "ping") send({ id, result: {} });
    else if (method) send({ id, error: NO_SUCH_METHOD });
    else if (result !== undefined || error) responses.emit(`response ${id}`, result, error);
  });

  async function request(method: string, params: object, signal?: AbortSignal) {
    lastId++;
    const id = lastId;
    const cancel = () => send({ method: "notifications/cancelled", params: { requestId: id } });
    send({ id, method, params: { ...params, _meta } });
    const [result, error] = await server.bound(once(responses, `response ${id}`), cancel, signal);
    if (error) throw new Error(error.message);
    return result ?? {};
  }

  try {
    await request("initialize", HANDSHAKE);
    send({ method: "notifications/initialized" });
  } catch (error) {
    // MCP version 2026-07-28 has no handshake. Instead, every request says who is asking.
    _meta = INTRODUCTION;
    await request("server/discover", {}).catch(() => Promise.reject(error));
  }
  return { request };
}

// We never set readOnly here. A server can claim that a tool only reads, but we cannot verify that.
function toTool(server: string, listed: Listed, connection: Connection, parts: Parts): Tool {
  const { permit, changes, images } = parts;
  const name = protocol.toolName(`${server}__${listed.name}`);
  const schema = protocol.flatSchema(listed.inputSchema);
  const { properties, required } = schema;
  const children = required.map((key) => `<${key}>VALUE</${key}>`).join("");
  return {
    name,
    description: listed.description ?? "",
    example: `<action tool="${name}">${children}</action>`,
    parameters: Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`)),
    schema,
    async run(args, signal) {
      const values = protocol.withTypes(args, schema); // This turns the text "2" into the number 2.
      const detail = JSON.stringify(values, null, 2);
      await permit({ level: "ordinary", verb: "Call", subject: name, server, detail }, signal);
      const call = { name: listed.name, arguments: values };
      const send = () => connection.request("tools/call", call, signal);
      const result = await changes.during(send, signal); // This notices changed files.
      if (result.resultType === "input_required")
        throw new Error("The server asked for more input.");
      const text = textOfResult(result, (part) => textOfPart(part, name, images));
      if (result.isError) throw new Error(text);
      return text;
    },
  };
}

// A result can have text, JSON data, or both. We add the data unless the text already contains it.
function textOfResult({ content, structuredContent: data = null }: Result, toText: ToText) {
  const parts = content ?? [];
  const texts = parts.map(toText);
  if (data !== null && !protocol.isRepeated(data, parts)) texts.push(JSON.stringify(data));
  return texts.join("\n") || "(no output)";
}

// An image arrives as base64. images.ts shows it to the model, and gives us the text for its place.
function textOfPart({ type, text, data, resource, uri }: Part, tool: string, images?: Images) {
  const isImage = type === "image" || resource?.mimeType?.startsWith("image/");
  const base64 = data ?? resource?.blob;
  if (!isImage || !base64 || !images) return text ?? resource?.text ?? uri ?? `(${type} left out)`;
  try {
    return images.attach(`the result of ${tool}`, Buffer.from(base64, "base64"));
  } catch (error) {
    return `(image left out: ${(error as Error).message})`;
  }
}
