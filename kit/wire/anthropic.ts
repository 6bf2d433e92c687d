// Calls an LLM through Anthropic's Messages API, and returns the same `Reply` as any other model.
import { announce, ENDLESS, endingOf, longestReplyChars } from "./ending.ts";
import { explainModelRefusal } from "./explain.ts";
import { showOnWire } from "./mask.ts";
import type { Endpoint, Message, Model, OnPiece, Options, Reply, Usage } from "./model.ts";
import { collectCalls, type Fragment } from "./native-calls.ts";
import { perModel } from "./per-model.ts";
import { withRoomToThink } from "./reply-room.ts";
import { openResponse } from "./response.ts";

type Counts = Record<string, number | null | undefined>;
type Stop = { stop_reason?: string; stop_details?: { explanation?: string } };
type Content = Stop & {
  type?: string;
  text?: string;
  thinking?: string;
  name?: string;
  input?: object;
  partial_json?: string;
};
type RawEvent = Stop & {
  type: string;
  index?: number;
  message?: { usage?: Counts };
  content_block?: Content;
  delta?: Content;
  content?: Content[]; // Only a server that does not stream sends this field.
  usage?: Counts;
};

export function anthropic(endpoint: Endpoint): Model {
  const model: Model = async (messages, signal, onPiece, options) => {
    const body = bodyOf(endpoint.model, messages, options);
    showOnWire(endpoint, body, onPiece);
    return readReply(await post(endpoint, body, signal), endpoint, onPiece);
  };
  return perModel(endpoint, () => withRoomToThink(model, endpoint)); // This API needs max_tokens.
}

async function readReply(response: Response, endpoint: Endpoint, onPiece: OnPiece): Promise<Reply> {
  const calls = collectCalls();
  const counts: Counts = {};
  let text = "";
  let reasoning = "";
  let stop: Stop = {};
  let charsLeft = longestReplyChars(endpoint);
  for await (const event of eventsOf(openResponse(response, endpoint, onPiece))) {
    if (event.type === "message_stop") break;
    for (const content of event.content ?? [event.content_block ?? event.delta ?? {}]) {
      if (content.thinking) onPiece({ type: "reasoning", text: content.thinking });
      if (content.text) onPiece({ type: "text", text: content.text });
      reasoning += content.thinking ?? "";
      text += content.text ?? "";
      charsLeft -= (content.thinking ?? content.text ?? "").length;
      const fragment = fragmentOf(content, event.index);
      if (fragment) charsLeft -= calls.add(fragment);
    }
    for (const [name, count] of Object.entries(event.usage ?? event.message?.usage ?? {})) {
      counts[name] = count ?? counts[name];
    }
    if (!stop.stop_reason) stop = event.delta ?? event;
    if (charsLeft < 0) break;
  }
  const explanation = stop.stop_details?.explanation;
  if (stop.stop_reason === "refusal" && explanation) throw explainModelRefusal(explanation);
  const ending = charsLeft < 0 ? ENDLESS : endingOf(stop.stop_reason ?? "");
  const reply = { ...ending, text, reasoning, calls: calls.list(), usage: usageOf(counts) };
  announce(reply, onPiece);
  return reply;
}

async function* eventsOf(source: ReturnType<typeof openResponse>): AsyncGenerator<RawEvent> {
  for await (const texts of source.batches()) {
    for (const event of texts.map((text) => JSON.parse(text))) {
      source.expectNoError(event);
      yield event;
    }
  }
}

// A streamed function call starts with an empty `input`. Its arguments follow in `partial_json`.
function fragmentOf(content: Content, index?: number): Fragment | undefined {
  if (content.partial_json) return { index, json: content.partial_json };
  if (content.type !== "tool_use") return undefined;
  const hasInput = Object.keys(content.input ?? {}).length > 0;
  return { index, name: content.name, json: hasInput ? content.input : "" };
}

function bodyOf(model: string, [system, ...messages]: Message[], options?: Options): string {
  // This API always reports token usage, and rejects a request that has `stream_options`.
  const fields = { model, stream: true, ...options, stream_options: undefined };
  return JSON.stringify({ ...fields, system: system.content, messages });
}

// Redirects are not followed, because that could send the API key to another host.
function post(endpoint: Endpoint, body: string, signal: AbortSignal): Promise<Response> {
  const headers = new Headers({ "content-type": "application/json" });
  headers.set("anthropic-version", "2023-06-01");
  if (endpoint.key) headers.set("x-api-key", endpoint.key);
  const hasVersion = endpoint.url("").pathname.endsWith("/v1");
  const url = endpoint.url(hasVersion ? "/messages" : "/v1/messages");
  return fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
}

function usageOf(counts: Counts): Usage {
  const cached = counts.cache_read_input_tokens ?? 0;
  const fresh = (counts.input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0);
  return { input: fresh + cached, cached, output: counts.output_tokens ?? 0 };
}
