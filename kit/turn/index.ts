// This part defines a turn's events and outcomes, totals its cost, and detects a stuck model.
export { keepChangeList } from "./change-list.ts";
export type * from "./events.ts";
export type { Outcome, Verdict } from "./outcome.ts";
export { answered, EXIT_CODES, outcomeOfError, rejection, UsageError } from "./outcome.ts";
export { watchProgress } from "./progress.ts";
export type { Report } from "./report.ts";
export { formatJson, formatLastLine, formatUsage, nameSome, reportOfError } from "./report.ts";
export { createRunner, type Runner } from "./runner.ts";
export { addUsage, keepTally, noUsage, type Totals } from "./tally.ts";
