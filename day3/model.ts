// Asks the model: one HTTP request, and a reply that streams back a few characters at a time.
import * as protocol from "../kit/protocol/index.ts";
import type { Model, Reply } from "../kit/wire/index.ts";
import * as wire from "../kit/wire/index.ts";
import { settings } from "./setup.ts";
import { tools } from "./tools.ts";

const { endpoint } = settings;

const openai: Model = async (messages, signal, onPiece, options = endpoint.options) => {
  const headers = new Headers({ "content-type": "application/json" });
  if (endpoint.key) headers.set("authorization", `Bearer ${endpoint.key}`);
  const fields = { model: endpoint.model, stream: true, ...options, messages };
  const body = JSON.stringify(fields);
  wire.showOnWire(endpoint, body, onPiece); // With --wire, you see it.
  const response = await fetch(endpoint.url("/chat/completions"), {
    method: "POST",
    headers,
    body,
    redirect: "manual", // Following a redirect could hand the key to another host.
    signal, // Ctrl+C ends the request through this.
  });
  if (!response.ok) throw await wire.readRefusal(response, endpoint, onPiece);

  const reply: Reply = { text: "", cut: false };
  const stream = wire.watchStream(response, reply, endpoint, onPiece); // It notes how the reply ends.
  // The server sends lines such as: data: {"choices":[{"delta":{"content":"Hel"}}]}
  for await (const line of linesOf(stream.body)) {
    if (!line.startsWith("data:")) continue;
    const data = line.slice("data:".length).trim();
    if (data === "[DONE]") break;
    const chunk = stream.check(JSON.parse(data));
    const piece = chunk.choices[0]?.delta.content;
    if (!piece) continue;
    onPiece({ type: "text", text: piece });
    reply.text += piece;
  }
  return reply;
};

// The network can cut a line, or even a character, in two.
async function* linesOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const bytes of body) {
    const text = unfinished + decoder.decode(bytes, { stream: true });
    const lines = text.split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield line;
  }
}

// Each wrapper takes a model, and gives back a model that copes with one more thing.
let model = openai;
if (settings.trace) model = wire.withTrace(model);
model = wire.withServerQuirks(model, endpoint);
model = protocol.withoutInvention(model, tools); // It hangs up if the model writes an observation.

export const ask = model;
