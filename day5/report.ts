// Says how a turn ended: in one line for a person, and in one object for a script.
import type { Outcome } from "./events.ts";
import { emptyTally, type Tally } from "./tally.ts";

export function usageLine({ start, steps, usage, changed, verified }: Tally): string {
  const { input, cached, output } = usage;
  const unchecked = changed ? "unverified: no check ran (--verify)" : "";
  return [
    `${steps} ${steps === 1 ? "step" : "steps"}`,
    input > 0 ? `${input} tokens in (${cached} cached), ${output} out` : "tokens not reported",
    `${((Date.now() - start) / 1000).toFixed(1)} s`,
    verified === null ? unchecked : verified ? "verified" : "the check failed",
  ]
    .filter(Boolean)
    .join(" · ");
}

export function jsonReport(
  outcome: Outcome,
  tally = emptyTally(),
  changedFiles: string[] = [],
  session = "",
): string {
  const report = {
    status: outcome.status === "interrupted" ? "unfinished" : outcome.status,
    answer: outcome.answer ?? null,
    reason: outcome.status === "done" ? null : outcome.reason,
    verified: tally.verified,
    steps: tally.steps,
    changedFiles,
    usage: tally.usage,
    session: session || null,
  };
  // JSON.stringify leaves these control characters as they are, and a terminal would obey them.
  const escaped = (character: string) => `\\u00${character.charCodeAt(0).toString(16)}`;
  return JSON.stringify(report).replace(/[\x7f-\x9f]/g, escaped);
}
