// Checks a streamed reply in OpenAI's format, and converts each provider's chunks to one shape.
import { announce, ENDLESS, endingOf, longestReplyChars } from "./ending.ts";
import { explainModelRefusal } from "./explain.ts";
import type { Ending, Endpoint, OnPiece, Usage } from "./model.ts";
import { collectCalls, type Fragment } from "./native-calls.ts";
import { addDetail, type Detail } from "./reasoning.ts";
import { type MayBeError, openResponse } from "./response.ts";

export type Chunk = { choices: [{ delta: { content: string } }] };

type ContentPart = { text?: string; thinking?: ContentPart[] };
type Called = { name?: string; arguments?: string | object };
type ToolCall = { index?: number; id?: string; function?: Called; extra_content?: unknown };
type Delta = {
  content?: string | ContentPart[];
  reasoning?: string;
  reasoning_content?: string;
  reasoning_details?: Detail[];
  refusal?: string;
  tool_calls?: ToolCall[];
  function_call?: Called;
};
type Counts = {
  prompt_tokens?: number;
  completion_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number };
  prompt_cache_hit_tokens?: number;
};
type Choice = { delta?: Delta; message?: Delta; finish_reason?: string; usage?: Counts };
type RawChunk = MayBeError & { choices?: Choice[]; usage?: Counts; x_groq?: { usage?: Counts } };

const REASONING_FIELDS = ["reasoning_content", "reasoning"] as const;

// The caller reads lines from `body`, parses each one, and passes the result to `check`. The
// `ending` argument is filled in before `body` yields [DONE].
export function watchStream(
  response: Response,
  ending: Ending,
  endpoint: Endpoint,
  onPiece: OnPiece,
) {
  const source = openResponse(response, endpoint, onPiece);
  const calls = collectCalls();
  const details: Detail[] = [];
  let finish = "";
  let reasoning = "";
  let refusal = "";
  let charsLeft = longestReplyChars(endpoint);

  function check(raw: RawChunk): Chunk {
    source.expectNoError(raw);
    const choice = raw.choices?.[0] ?? {};
    const counts = raw.usage ?? raw.x_groq?.usage ?? choice.usage;
    if (counts) ending.usage = usageOf(counts);
    if (!finish) finish = finishOf(choice);
    // A server that does not stream sends one whole `message` in place of the deltas.
    const delta = choice.delta ?? choice.message ?? {};
    const field = REASONING_FIELDS.find((name) => delta[name]);
    if (field) ending.reasoningField = field;
    const thought = field ? String(delta[field]) : thinkingIn(delta.content);
    if (thought) onPiece({ type: "reasoning", text: thought });
    const content = textOf(delta.content);
    reasoning += thought;
    for (const detail of delta.reasoning_details ?? []) addDetail(details, detail);
    refusal += delta.refusal ?? "";
    for (const fragment of fragmentsOf(delta)) charsLeft -= calls.add(fragment);
    charsLeft -= thought.length + content.length + (delta.refusal?.length ?? 0);
    return { choices: [{ delta: { content } }] };
  }

  async function* batches(): AsyncGenerator<string[]> {
    for await (const texts of source.batches()) {
      yield texts;
      if (charsLeft < 0) break;
    }
    if (refusal) throw explainModelRefusal(refusal);
    if (!finish && source.isDone()) finish = "stop";
    Object.assign(ending, charsLeft < 0 ? ENDLESS : endingOf(finish));
    Object.assign(ending, { reasoning, calls: calls.list(), model: endpoint.model });
    if (details.length > 0) ending.details = details;
    announce(ending, onPiece);
  }

  // Yields each server-sent event as one `data:` line, even if the server used several lines.
  async function* readBody(): AsyncGenerator<Uint8Array> {
    for await (const texts of batches()) {
      yield Buffer.from(texts.map((text) => `data: ${text.replaceAll("\n", " ")}\n`).join(""));
    }
    yield Buffer.from("data: [DONE]\n");
  }

  return { body: readBody(), check, batches };
}

function textOf(content: Delta["content"]): string {
  if (Array.isArray(content)) return content.map((part) => part.text ?? "").join("");
  return content ?? "";
}

function thinkingIn(content: Delta["content"]): string {
  if (!Array.isArray(content)) return "";
  return textOf(content.flatMap((part) => part.thinking ?? []));
}

function finishOf(choice: Choice): string {
  if (choice.finish_reason) return choice.finish_reason;
  const isWholeMessage = choice.message && !choice.delta;
  return isWholeMessage ? "stop" : "";
}

function fragmentsOf(delta: Delta): Fragment[] {
  const calls = delta.function_call ? [{ function: delta.function_call }] : delta.tool_calls;
  return (calls ?? []).map((call: ToolCall) => {
    const { index, id, function: called, extra_content: signature } = call;
    return { index, id, signature, name: called?.name, json: called?.arguments };
  });
}

function usageOf(counts: Counts): Usage {
  return {
    input: counts.prompt_tokens ?? 0,
    cached: counts.prompt_tokens_details?.cached_tokens ?? counts.prompt_cache_hit_tokens ?? 0,
    output: counts.completion_tokens ?? 0,
  };
}
