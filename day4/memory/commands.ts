// The REPL's commands for looking at the log and the view.
import type { Agent } from "../agent.ts";
import { interruptible } from "../turn.ts";
import { compact } from "./compact.ts";
import { estimate } from "./tokens.ts";
import { COMPACT_AT, measure } from "./window.ts";

export function listSessions({ session }: Agent): string {
  const rows = session
    .list()
    .map(({ id, title }) => `${id === session.id ? "*" : " "} ${id}  ${title}`);
  return rows.join("\n") || "There are no sessions in this workspace yet.";
}

export function showContext(agent: Agent): string {
  const { system, session, window } = agent;
  const { history, tokens } = measure(agent);
  const scaled = (estimated: number) => Math.round(estimated * window.scale);
  const summary = session.view.summary ? estimate(session.view.summary) : 0;
  const tasks = estimate(
    ...session.view.blocks.flatMap(({ type, text }) => (type === "task" ? text : [])),
  );
  const replies = estimate(history.filter(({ role }) => role === "assistant"));
  const observations = Math.max(0, estimate(history) - summary - tasks - replies);
  const parts = { "system prompt": estimate(system), summary, tasks, replies, observations };
  return [
    `About ${tokens} of ${window.tokens} tokens. Compaction starts at ${COMPACT_AT * 100}%.`,
    ...Object.entries(parts).map(([name, size]) => `${String(scaled(size)).padStart(8)}  ${name}`),
  ].join("\n");
}

export async function compactNow(agent: Agent): Promise<string> {
  const before = measure(agent).tokens;
  const summary = await interruptible((signal) => compact(agent, { keep: 0, read: 0.8 }, signal));
  if (!summary) return "Nothing to compact yet.";
  agent.emit(summary);
  return `From about ${before} tokens to ${measure(agent).tokens}.`;
}
