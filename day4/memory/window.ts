// Asks the model with a view that fits its window, and recovers when we were wrong about that.
import type { Agent } from "../agent.ts";
import { ask, type Reply } from "../ask.ts";
import type { Event } from "../events.ts";
import { ModelError } from "../model.ts";
import { compact, type Shares } from "./compact.ts";
import { render } from "./render.ts";
import { estimate } from "./tokens.ts";
import { advance } from "./view.ts";

export const COMPACT_AT = 0.8; // of the window; the rest is room for the reply
const MAX_OVERFLOWS = 8;
const SMALLEST_WINDOW = 2000; // tokens: no server truncates a request below this
const TRUNCATED = `The server counted far fewer tokens than we sent, so it may be dropping old \
messages. Set --context-window to its real window, or raise that.`;
const TOO_LARGE = "\nThe request cannot be made smaller. Shorten the task, or lower --max-tokens.";

export async function askWithinWindow(agent: Agent, signal: AbortSignal): Promise<Reply> {
  // Compaction works on a draft, so an endpoint that refuses everything costs the view nothing.
  const [view, window] = [{ ...agent.session.view }, { ...agent.window }];
  const draft = { ...agent, window, session: { ...agent.session, view } };
  let summary: Event | undefined;
  async function shrink(shares: Shares) {
    const event = await compact(draft, shares, signal);
    if (event) advance(view, event);
    summary = event ?? summary;
    return measure(draft);
  }

  let request = measure(draft);
  if (request.tokens > window.tokens * COMPACT_AT) request = await shrink({ keep: 0.5, read: 0.7 });
  for (let overflows = 0; ; overflows++) {
    const { history, estimated, tokens } = request;
    try {
      agent.emit({ type: "request", messages: history.length + 1, tokens });
      const reply = await ask(agent, history, signal);
      if (summary) agent.emit(summary);
      agent.window.tokens = window.tokens;
      if (reply.usage?.input) calibrate(agent, reply.usage.input, estimated);
      return reply;
    } catch (error) {
      if (!(error instanceof ModelError && error.overflow)) throw error;
      agent.emit({ type: "notice", text: `The server refused ${tokens} tokens as too many.` });
      window.tokens = Math.min(window.tokens, tokens); // the real window is no larger than this
      if (overflows > 0) window.tokens = Math.ceil(window.tokens / 2); // digits take a token each
      request = await shrink({ keep: 0.5, read: 0.5 });
      if (request.tokens < tokens && overflows < MAX_OVERFLOWS) continue;
      throw new ModelError(error.message + TOO_LARGE);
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
