// A model behind an OpenAI-compatible endpoint.
import { type Endpoint, post } from "./http.ts";
import { type Model, ModelError, type Piece } from "./model.ts";

type Part = { text?: string; thinking?: Part[] };
type Delta = {
  content?: string | Part[];
  reasoning?: string;
  reasoning_content?: string;
};
type Chunk = {
  choices?: { delta?: Delta; message?: Delta; finish_reason?: string }[];
};

const FAILED_FINISH = /error|filter|insufficient/;

export function openai(endpoint: Endpoint): Model {
  const headers = endpoint.key ? { authorization: `Bearer ${endpoint.key}` } : undefined;
  const options: Record<string, unknown> = {
    model: endpoint.model,
    stream: true,
    max_tokens: endpoint.maxTokens,
    temperature: endpoint.temperature,
  };
  return async function* model(messages, signal): AsyncGenerator<Piece> {
    const request = { path: "/chat/completions", headers, body: { ...options, messages } };
    try {
      yield* readPieces(post<Chunk>(endpoint, request, signal));
    } catch (error) {
      if (!(error instanceof ModelError && adapt(options, error.body))) throw error;
      yield* model(messages, signal);
    }
  };
}

async function* readPieces(chunks: AsyncIterable<Chunk | "[DONE]">): AsyncGenerator<Piece> {
  let finish = "";
  for await (const chunk of chunks) {
    if (chunk === "[DONE]") {
      finish ||= "stop";
      break;
    }
    const choice = chunk.choices?.[0];
    // A server that does not stream sends one whole `message` in place of the deltas.
    const { content, reasoning, reasoning_content } = choice?.delta ?? choice?.message ?? {};
    const parts = Array.isArray(content) ? content : [{ text: content }];
    const join = (parts: Part[]) => parts.map((part) => part.text).join("");
    const thought = reasoning_content || reasoning || join(parts.flatMap((p) => p.thinking ?? []));
    const text = join(parts);
    if (thought) yield { type: "reasoning", text: thought };
    if (text) yield { type: "text", text };
    if (choice?.finish_reason === "length") yield { type: "cut" };
    finish ||= choice?.finish_reason || (choice?.message && !choice.delta ? "stop" : "");
    if (FAILED_FINISH.test(finish)) throw new ModelError(`The server gave up: ${finish}.`);
  }
  // Half a reply looks like a whole one, so only the server can say that it is complete.
  if (!finish) throw new ModelError("The stream ended before the reply did.");
}

// Servers disagree about options. When one objects, change the option and ask again.
function adapt(options: Record<string, unknown>, objection: string): boolean {
  if (options.max_tokens && objection.includes("max_completion_tokens")) {
    options.max_completion_tokens = options.max_tokens;
    return delete options.max_tokens;
  }
  return false;
}
