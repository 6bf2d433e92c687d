// A model behind Anthropic's Messages API. The rest of the program cannot tell the difference.
import { type Endpoint, post } from "./http.ts";
import { type Model, ModelError } from "./model.ts";

type Counts = Record<string, number | null | undefined>;
type Content = { text?: string; thinking?: string; stop_reason?: string };
type Chunk = Content & {
  type: string;
  message?: { usage?: Counts };
  delta?: Content;
  content?: Content[]; // from a server that did not stream
  usage?: Counts;
};

const DEFAULT_MAX_TOKENS = 8192; // this API has no default of its own
const CUT = /max_tokens|context_window/;

export function anthropic(endpoint: Endpoint): Model {
  const key = endpoint.key ? { "x-api-key": endpoint.key } : undefined;
  const headers = { "anthropic-version": "2023-06-01", ...key };
  const path = endpoint.url.pathname.match(/\/v1\/*$/) ? "/messages" : "/v1/messages";

  return async function* ([system, ...messages], signal) {
    const body = {
      model: endpoint.model,
      stream: true,
      max_tokens: endpoint.maxTokens ?? DEFAULT_MAX_TOKENS,
      temperature: endpoint.temperature,
      cache_control: { type: "ephemeral" }, // here caching has to be asked for
      system: system.content,
      messages,
    };
    const counts: Record<string, number> = {};
    let finish = "";
    for await (const chunk of post<Chunk>(endpoint, { path, headers, body }, signal)) {
      if (chunk === "[DONE]" || chunk.type === "message_stop") break;
      for (const { text, thinking } of chunk.content ?? [chunk.delta ?? {}]) {
        if (thinking) yield { type: "reasoning", text: thinking };
        if (text) yield { type: "text", text };
      }
      for (const [name, count] of Object.entries(chunk.usage ?? chunk.message?.usage ?? {})) {
        counts[name] = count ?? counts[name];
      }
      finish ||= chunk.delta?.stop_reason ?? chunk.stop_reason ?? "";
    }
    if (!finish) throw new ModelError("The stream ended before the reply did.");
    if (finish === "refusal") throw new ModelError("The server gave up: refusal.");
    if (CUT.test(finish)) yield { type: "cut" };
    const cached = counts.cache_read_input_tokens ?? 0;
    const input = (counts.input_tokens ?? 0) + (counts.cache_creation_input_tokens ?? 0) + cached;
    yield { type: "usage", usage: { input, cached, output: counts.output_tokens ?? 0 } };
  };
}
