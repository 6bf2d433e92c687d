// Writes a reply as the server-sent events of each wire format.

export type Said = {
  text: string;
  reasoning?: string;
  calls?: { id: string; name: string; args: object; extra_content?: object }[]; // OpenAI's format only
  cutByLimit?: boolean;
  usage?: { input: number; cached: number; output: number };
};
type Events = { body: string[]; end: string };

const CHUNK_CHARS = 7;

export function openaiEvents(said: Said, chunkChars = CHUNK_CHARS): Events {
  const delta = (delta: object) => event({ choices: [{ index: 0, delta }] });
  const usualReason = said.calls ? "tool_calls" : "stop";
  const finish_reason = said.cutByLimit ? "length" : usualReason;
  const fragments = (said.calls ?? []).flatMap(({ name, args, ...others }, index) => [
    { index, ...others, type: "function", function: { name, arguments: "" } },
    ...cut(JSON.stringify(args), chunkChars).map((part) => ({
      index,
      function: { arguments: part },
    })),
  ]);
  const usage = said.usage && {
    prompt_tokens: said.usage.input,
    completion_tokens: said.usage.output,
    prompt_tokens_details: { cached_tokens: said.usage.cached },
  };
  return {
    body: [
      ...cut(said.reasoning, chunkChars).map((reasoning_content) => delta({ reasoning_content })),
      ...cut(said.text, chunkChars).map((content) => delta({ content })),
      ...fragments.map((fragment) => delta({ tool_calls: [fragment] })),
    ],
    end: [
      event({ choices: [{ index: 0, delta: {}, finish_reason }] }),
      usage ? event({ choices: [], usage }) : "",
      "data: [DONE]\n\n",
    ].join(""),
  };
}

export function anthropicEvents(said: Said, chunkChars = CHUNK_CHARS): Events {
  const named = (type: string, data: object) => `event: ${type}\n${event({ type, ...data })}`;
  const delta = (delta: object) => named("content_block_delta", { index: 0, delta });
  const { input = 0, cached = 0, output = 0 } = said.usage ?? {};
  const usage = { input_tokens: input - cached, cache_read_input_tokens: cached };
  const stop_reason = said.cutByLimit ? "max_tokens" : "end_turn";
  return {
    body: [
      named("message_start", { message: { role: "assistant", content: [], usage } }),
      ...cut(said.reasoning, chunkChars).map((thinking) =>
        delta({ type: "thinking_delta", thinking }),
      ),
      ...cut(said.text, chunkChars).map((text) => delta({ type: "text_delta", text })),
    ],
    end:
      named("message_delta", { delta: { stop_reason }, usage: { output_tokens: output } }) +
      named("message_stop", {}),
  };
}

export function event(data: object): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

function cut(text: string | undefined, chars: number): string[] {
  return text?.match(new RegExp(`.{1,${chars}}`, "gsu")) ?? [];
}
