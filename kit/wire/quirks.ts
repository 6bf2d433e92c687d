// Wraps a model so that its requests suit a fussy server, and a dead one gets a clear error.

import { fillMissingReplies } from "./messages.ts";
import { type Endpoint, type Model, ModelError } from "./model.ts";
import { explainBreak, explainNoConnection } from "./network.ts";
import { watchReasoning } from "./reasoning.ts";

// This is how OpenRouter and other gateways name Claude, which caches only if it is asked to.
const CLAUDE_BY_GATEWAY = /^~?anthropic\//;
const CACHE = { type: "ephemeral" };

export function withQuirks(model: Model, endpoint: Endpoint): Model {
  const reasoning = watchReasoning(endpoint);
  const { tools, tool_choice, parallel_tool_calls } = endpoint.options;
  let askedForCache = false;
  return async (messages, signal, onPiece) => {
    // The person can switch models between two requests.
    const wantsCache = endpoint.api !== "anthropic" && CLAUDE_BY_GATEWAY.test(endpoint.model);
    if (wantsCache !== askedForCache)
      endpoint.options.cache_control = wantsCache ? CACHE : undefined;
    askedForCache = wantsCache;
    // A request for a summary has no tools, so the model cannot call one in place of summarising.
    endpoint.options.tools = messages[0]?.sent?.tools ?? tools;
    endpoint.options.tool_choice = endpoint.options.tools && tool_choice;
    endpoint.options.parallel_tool_calls = endpoint.options.tools && parallel_tool_calls;
    while (true) {
      try {
        return await model(fillMissingReplies(messages).map(reasoning.write), signal, onPiece);
      } catch (error) {
        const fetchFailed = error instanceof TypeError && error.cause !== undefined;
        if (fetchFailed) throw explainNoConnection(endpoint, error);
        if (error instanceof SyntaxError) throw explainBreak(endpoint, error); // Half a chunk came.
        if (!(error instanceof ModelError)) throw error;
        // The model is at fault here and not the server, so this is a reply for it to put right.
        if (error.kind === "bad call") return { text: "", cut: false, lostCall: true };
        if (error.kind !== "lasting") throw error;
        if (!adapt(endpoint.options, error.body) && !reasoning.learnFrom(error.body)) throw error;
      }
    }
  };
}

// Changes the option that the server objected to, for good. Returns false if there is none.
function adapt(options: Endpoint["options"], objection: string): boolean {
  if (options.max_tokens && objection.includes("max_completion_tokens")) {
    options.max_completion_tokens = options.max_tokens;
    delete options.max_tokens;
    return true;
  }
  if (options.stream_options && /stream_options|include_usage/.test(objection)) {
    delete options.stream_options;
    return true;
  }
  if (options.cache_control && /cache.?control|prompt.caching/i.test(objection)) {
    delete options.cache_control;
    return true;
  }
  return false;
}
