// Wraps a model to adapt each request to what this server accepts, and to explain network errors.
import { refusesTools } from "./explain.ts";
import { fillMissingReplies } from "./messages.ts";
import { type Endpoint, type Message, type Model, ModelError, type Options } from "./model.ts";
import { explainBreak, explainNoConnection } from "./network.ts";
import { perModel } from "./per-model.ts";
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
const REFUSES_EFFORT = /effort|support thinking/i;

export function withServerQuirks(model: Model, endpoint: Endpoint): Model {
  return perModel(endpoint, () => withQuirksOfOneModel(model, endpoint));
}

function withQuirksOfOneModel(model: Model, endpoint: Endpoint): Model {
  const reasoning = watchReasoning(endpoint);
  const signatures = watchSignatures(endpoint);
  const refusedFields = new Set<string>();
  let dropsEffort = false;

  function optionsFor(messages: Message[]): Options {
    const options = dropsEffort ? withoutEffort(endpoint.options) : { ...endpoint.options };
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
    const { role, content, parts, sent } = message;
    // After this function, a message is only written as JSON, so its content may be a list.
    const plain = { role, content: (parts ?? content) as string, ...sent, tools: undefined };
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

  // If the user chose the effort for this very model, the error is shown, because it may be a typo.
  function refusesEffort({ body }: ModelError, options: Options): boolean {
    if (!effortOf(options) || endpoint.model === endpoint.chosenModel) return false;
    return REFUSES_EFFORT.test(body) && !refusesTools(body);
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
        if (error.kind !== "lasting") throw error;
        if (refusesEffort(error, options)) {
          dropsEffort = true;
          const text = `${endpoint.model} refuses the effort "${effortOf(options)}", so none is sent.`;
          onPiece({ type: "notice", text });
        } else if (!learnFrom(error, sent, options)) throw error;
      }
    }
  };
}

export function effortOf(options: Options): unknown {
  return options.reasoning_effort ?? (options.output_config as Options | undefined)?.effort;
}

function withoutEffort({ reasoning_effort, output_config, ...others }: Options): Options {
  const { effort, ...config } = (output_config ?? {}) as Options;
  return Object.keys(config).length > 0 ? { ...others, output_config: config } : others;
}
