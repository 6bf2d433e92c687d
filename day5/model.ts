// Sends one HTTP request to the LLM, and reads the reply as it streams back in small pieces.
import * as protocol from "../kit/protocol/index.ts";
import type { Model, Reply } from "../kit/wire/index.ts";
import * as wire from "../kit/wire/index.ts";
import { settings } from "./setup.ts";
import { tools } from "./tools.ts";

const { endpoint } = settings;
endpoint.options.stream_options ??= { include_usage: true }; // Ask the server to count tokens.

const openai: Model = async (messages, signal, onPiece, options = endpoint.options) => {
  const headers = new Headers({ "content-type": "application/json" });
  if (endpoint.key) headers.set("authorization", `Bearer ${endpoint.key}`);
  const fields = { model: endpoint.model, stream: true, ...options, messages };
  const body = JSON.stringify(fields);
  wire.showOnWire(endpoint, body, onPiece); // This prints the request, if you pass --wire.
  const response = await fetch(endpoint.url("/chat/completions"), {
    method: "POST",
    headers,
    body,
    redirect: "manual", // Following a redirect could send our API key to another server.
    signal, // Ctrl+C aborts this signal, which cancels the request.
  });
  if (!response.ok) throw await wire.readRefusal(response, endpoint, onPiece);

  const reply: Reply = { text: "", cut: false };
  const stream = wire.watchStream(response, reply, endpoint, onPiece); // This checks for errors.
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

// The network can split a line, or even a character, so we keep the unfinished end for later.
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

// Each wrapper takes a model function, and returns a model function that handles one more thing.
let model = openai;
if (endpoint.api === "anthropic") model = wire.anthropic(endpoint);
if (settings.trace) model = wire.withTrace(model);
model = wire.withServerQuirks(model, endpoint);
model = protocol.withoutInvention(model, tools); // This stops a made-up observation.
model = wire.withRetry(model, endpoint.timeoutSeconds);

export const ask = model;
