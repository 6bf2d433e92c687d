// Asks the model with a view that fits its window, and recovers when we were wrong about that.
import type { Agent } from "../agent.ts";
import { ask, type Reply } from "../ask.ts";
import { ModelError } from "../model.ts";
import { compact } from "./compact.ts";
import { render } from "./render.ts";
import { estimate } from "./tokens.ts";

export const COMPACT_AT = 0.8; // of the window; the rest is room for the reply
const MAX_OVERFLOWS = 8;
const SMALLEST_WINDOW = 2000; // tokens: no server truncates a request below this
const TRUNCATED =
  "The server counted far fewer tokens than we sent, so it may be dropping old messages. Set --context-window to its real window, or raise that.";

export async function askWithinWindow(agent: Agent, signal: AbortSignal): Promise<Reply> {
  const { window } = agent;
  const believed = window.tokens;
  let request = measure(agent);
  if (request.tokens > window.tokens * COMPACT_AT) {
    await compact(agent, signal);
    request = measure(agent);
  }
  for (let overflows = 0; ; overflows++) {
    const { history, estimated, tokens } = request;
    try {
      agent.emit({ type: "request", messages: history.length + 1, tokens });
      const reply = await ask(agent, history, signal);
      if (reply.usage?.input) calibrate(agent, reply.usage.input, estimated);
      return reply;
    } catch (error) {
      if (!(error instanceof ModelError && error.overflow)) throw error;
      window.tokens = Math.min(window.tokens, tokens); // the real window is no larger than this
      agent.emit({
        type: "notice",
        text: `The server refused about ${tokens} tokens as too many.`,
      });
      await compact(agent, signal);
      request = measure(agent);
      if (request.tokens < tokens && overflows < MAX_OVERFLOWS) continue;
      window.tokens = believed;
      error.message +=
        "\nThe request cannot be made smaller. Shorten the task, or lower --max-tokens.";
      throw error;
    }
  }
}

export function measure({ system, session, window }: Agent) {
  const history = render(session.view, window.tokens);
  const estimated = estimate(system, history);
  return { history, estimated, tokens: Math.round(estimated * window.scale) };
}

function calibrate({ window, emit }: Agent, reported: number, estimated: number): void {
  if (reported > estimated * 0.4) window.scale = reported / estimated;
  else if (estimated > SMALLEST_WINDOW && !window.warned) {
    window.warned = true;
    emit({ type: "notice", text: TRUNCATED });
  }
}
