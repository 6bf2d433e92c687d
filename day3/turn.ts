// Runs one turn to its end, whatever goes wrong in it.
import { type Agent, respond } from "./agent.ts";
import type { Outcome } from "./events.ts";
import { ModelError } from "./model.ts";

export async function runTurn(agent: Agent, task: string): Promise<Outcome> {
  const stop = new AbortController();
  const interrupt = () => stop.abort();
  process.on("SIGINT", interrupt);
  const outcome = await respond(agent, task, stop.signal).catch((error: Error): Outcome => {
    if (stop.signal.aborted) return { status: "interrupted", reason: "Interrupted." };
    return { status: error instanceof ModelError ? "error" : "unfinished", reason: error.message };
  });
  process.off("SIGINT", interrupt);

  // Many servers refuse two user messages in a row, so a failed turn still gets a reply.
  const note = "(This turn ended without an answer.)";
  if (agent.history.at(-1)?.role === "user")
    agent.history.push({ role: "assistant", content: note });
  agent.emit({ type: "end", outcome });
  return outcome;
}
