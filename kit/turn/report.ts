// Says how a turn ended: in one line for a person, and in one object for a script.
import type { Tool } from "../protocol/index.ts";
import type { Event, Listener } from "./events.ts";
import type { Outcome } from "./outcome.ts";
import { emptyTotals, keepTally, type Totals } from "./tally.ts";
import { formatUsage } from "./usage.ts";

// `notCovered` says which changes `changedFiles` may be missing, and why.
export type Report = {
  outcome: Outcome;
  tally: Totals;
  session: string;
  changedFiles: string[];
  notCovered?: string;
};

type Changes = {
  startTurn: () => void;
  ofThisTurn: () => Pick<Report, "changedFiles" | "notCovered">;
};
export type Sources = { tools: Tool[]; session: { id: string; add: Listener }; changes: Changes };

const NAMED_FILES = 10;

// JSON.stringify leaves these control characters as they are, and a terminal would obey them.
const UNESCAPED_CONTROL = /[\x7f-\x9f]/g;

export function keepAccount({ tools, session, changes }: Sources) {
  const tally = keepTally(tools);
  function add(event: Event): void {
    if (event.type === "task") changes.startTurn();
    // The program gives these only to the screen.
    if (event.type === "edited" || event.type === "subagent") session.add(event);
    tally.add(event);
  }
  return { tally, add, facts: () => ({ tally, session: session.id, ...changes.ofThisTurn() }) };
}

// For a program that stopped before any turn.
export function reportOfError(error: Error): Report {
  const outcome: Outcome = { status: "error", reason: error.message };
  return { outcome, tally: emptyTotals(), changedFiles: [], session: "" };
}

// A person who talks with no check set knows that none ran, so `expectsCheck` is then false.
export function formatLastLine(report: Report, expectsCheck: boolean): string {
  const { tally, changedFiles, notCovered } = report;
  const facts = [
    tally.steps === 1 ? "1 step" : `${tally.steps} steps`,
    formatUsage(tally.usage),
    `${((Date.now() - tally.startedAt) / 1000).toFixed(1)} s`,
  ];
  if (tally.verified === true) facts.push("verified");
  else if (tally.verified === false) facts.push("the check failed");
  else if (tally.worked && expectsCheck) facts.push("unverified: no check ran (--verify)");
  if (changedFiles.length > 0) facts.push(`changed ${nameSome(changedFiles)}`);
  if (notCovered) facts.push(`not known: ${notCovered}`);
  return facts.join(" · ");
}

export function nameSome(names: string[]): string {
  const more = names.length > NAMED_FILES ? ` and ${names.length - NAMED_FILES} more` : "";
  return names.slice(0, NAMED_FILES).join(", ") + more;
}

export function formatJson({ outcome, tally, changedFiles, notCovered, session }: Report): string {
  const json = JSON.stringify({
    status: outcome.status === "interrupted" ? "unfinished" : outcome.status,
    answer: outcome.answer ?? null,
    reason: outcome.status === "done" ? null : outcome.reason,
    verified: tally.verified,
    steps: tally.steps,
    changedFiles,
    notCovered: tally.ranCommand || outcome.status === "error" ? notCovered : undefined,
    refused: tally.refused,
    usage: tally.usage,
    session: session || null,
  });
  return json.replace(UNESCAPED_CONTROL, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}
