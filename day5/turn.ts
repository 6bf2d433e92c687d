// Runs one turn to its end, whatever goes wrong in it.
import { type Agent, respond } from "./agent.ts";
import type { Outcome } from "./events.ts";
import { ModelError } from "./model.ts";

export async function runTurn(agent: Agent, task: string): Promise<Outcome> {
  const outcome = await interruptible((signal) =>
    respond(agent, task, signal).catch((error: Error): Outcome => {
      if (signal.aborted) return { status: "interrupted", reason: "Interrupted." };
      return {
        status: error instanceof ModelError ? "error" : "unfinished",
        reason: error.message,
      };
    }),
  );
  agent.emit({ type: "end", outcome });
  return outcome;
}

// While the work runs, Ctrl+C aborts its signal and leaves the program running.
export function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  const interrupt = () => stop.abort(new Error("Interrupted."));
  process.on("SIGINT", interrupt);
  return work(stop.signal).finally(() => process.off("SIGINT", interrupt));
}
