// Formats how a turn ended: as one line for the user, and as one JSON object for --json.
import type { ChangeFacts } from "./change-list.ts";
import type { Outcome } from "./outcome.ts";
import { emptyTotals, type Totals } from "./tally.ts";

export type Report = ChangeFacts & { outcome: Outcome; tally: Totals; session: string };

const NAMED_FILES = 10;
const UNVERIFIED = "unverified: no check ran on these files (--verify)";

// JSON.stringify leaves these control characters as they are, and a terminal would obey them.
const UNESCAPED_CONTROL = /[\x7f-\x9f]/g;

// Builds the report for a program that failed outside a turn, for example on an invalid flag.
export function reportOfError(error: Error): Report {
  const outcome: Outcome = { status: "error", reason: error.message };
  return { outcome, tally: emptyTotals(), changedFiles: [], session: "" };
}

// `expectsCheck` is false in a conversation without --verify, where "unverified" would be noise.
export function formatLastLine(report: Report, expectsCheck: boolean): string {
  const { tally, changedFiles, notCovered, gitChanged = [], leftBehind = [] } = report;
  const facts = [
    tally.steps === 1 ? "1 step" : `${tally.steps} steps`,
    formatUsage(tally.usage),
    `${((Date.now() - tally.startedAt) / 1000).toFixed(1)} s`,
  ];
  const isRolledBack = report.rolledBack && changedFiles.length === 0 && !tally.ranCommand;
  if (tally.verified === true) facts.push("verified");
  else if (tally.verified === false) facts.push("the check failed");
  else if (tally.worked && expectsCheck && !isRolledBack) facts.push(UNVERIFIED);
  if (changedFiles.length > 0) facts.push(`changed ${nameSome(changedFiles)}`);
  if (report.changedByOthers) facts.push(`changed by others: ${nameSome(report.changedByOthers)}`);
  if (gitChanged.includes("HEAD")) facts.push("git's HEAD has moved (see git reflog)");
  if (gitChanged.includes("stash")) facts.push("git's stash has changed (see git stash list)");
  if (leftBehind.length > 0) facts.push(`left from earlier attempts: ${nameSome(leftBehind)}`);
  if (notCovered) facts.push(`not known: ${notCovered}`);
  return facts.join(" · ");
}

export function formatUsage({ input, cached, output }: Totals["usage"]): string {
  return input > 0 ? `${input} tokens in (${cached} cached), ${output} out` : "tokens not reported";
}

export function nameSome(names: string[]): string {
  const more = names.length > NAMED_FILES ? ` and ${names.length - NAMED_FILES} more` : "";
  return names.slice(0, NAMED_FILES).join(", ") + more;
}

export function formatJson(report: Report): string {
  const { outcome, tally, changedFiles, notCovered, session } = report;
  const json = JSON.stringify({
    status: outcome.status === "interrupted" ? "unfinished" : outcome.status,
    answer: outcome.answer ?? null,
    reason: outcome.status === "done" ? null : outcome.reason,
    verified: tally.verified,
    steps: tally.steps,
    changedFiles,
    notCovered: tally.ranCommand || outcome.status === "error" ? notCovered : undefined,
    changedByOthers: report.changedByOthers,
    gitChanged: report.gitChanged,
    rolledBack: report.rolledBack,
    leftBehind: report.leftBehind,
    refused: tally.refused,
    usage: tally.usage,
    session: session || null,
  });
  return json.replace(UNESCAPED_CONTROL, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);
}
