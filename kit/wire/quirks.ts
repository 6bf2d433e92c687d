// Wraps a model to adapt each request to what this server accepts, and to explain network errors.
import { fillMissingReplies } from "./messages.ts";
import { type Endpoint, type Message, type Model, ModelError, type Options } from "./model.ts";
import { explainBreak, explainNoConnection } from "./network.ts";
import { watchReasoning } from "./reasoning.ts";
import { watchSignatures } from "./signatures.ts";

// Claude uses prompt caching only if the request asks for it. Gateways such as OpenRouter give it
// a name like "anthropic/claude-x".
const CLAUDE_BY_GATEWAY = /^~?anthropic\//;
const CACHE = { type: "ephemeral" };

// Some servers refuse these fields. The pattern matches the error message that they then send.
const REFUSABLE_FIELDS = {
  max_tokens: /max_completion_tokens/,
  stream_options: /stream_options|include_usage/,
  cache_control: /cache.?control|prompt.caching/i,
};

export function withServerQuirks(model: Model, endpoint: Endpoint): Model {
  const reasoning = watchReasoning(endpoint);
  const signatures = watchSignatures(endpoint);
  const refusedFields = new Set<string>();

  function optionsFor(messages: Message[]): Options {
    const options = { ...endpoint.options };
    const isClaude = endpoint.api === "anthropic" || CLAUDE_BY_GATEWAY.test(endpoint.model);
    if (isClaude) options.cache_control ??= CACHE;
    // A request for a summary has no tools, so the model cannot call one in place of summarising.
    options.tools = messages[0]?.sent?.tools ?? options.tools;
    options.tool_choice = options.tools && options.tool_choice;
    options.parallel_tool_calls = options.tools && options.parallel_tool_calls;
    if (refusedFields.has("max_tokens")) options.max_completion_tokens = options.max_tokens;
    for (const field of refusedFields) delete options[field];
    return options;
  }

  function write(message: Message, options: Options): Message {
    const { role, content, sent } = message;
    const plain = { role, content, ...sent, tools: undefined };
    if (role !== "assistant" || endpoint.api !== "openai") return plain;
    return { ...plain, ...signatures.fieldsFor(message), ...reasoning.fieldsFor(message, options) };
  }

  // Returns true if the error names a field that we sent. Later requests then leave that field out.
  function learnFrom(error: ModelError, sent: Message[], options: Options): boolean {
    for (const [field, complaint] of Object.entries(REFUSABLE_FIELDS)) {
      if (!options[field] || !complaint.test(error.body)) continue;
      refusedFields.add(field);
      return true;
    }
    return signatures.learnFrom(error.body, sent) || reasoning.learnFrom(error.body, sent);
  }

  return async (messages, signal, onPiece) => {
    while (true) {
      const options = optionsFor(messages);
      const sent = fillMissingReplies(messages).map((message) => write(message, options));
      try {
        const reply = await model(sent, signal, onPiece, options);
        return messages[0]?.sent ? { ...reply, hadTools: true } : reply;
      } catch (error) {
        const fetchFailed = error instanceof TypeError && error.cause !== undefined;
        if (fetchFailed) throw explainNoConnection(endpoint, error);
        if (error instanceof SyntaxError) throw explainBreak(endpoint, error);
        if (!(error instanceof ModelError)) throw error;
        // The model made this mistake and the server did not, so the model is asked to correct it.
        if (error.kind === "bad call") return { text: "", cut: false, lostCall: true };
        if (error.kind !== "lasting" || !learnFrom(error, sent, options)) throw error;
      }
    }
  };
}
