// The turn: what it reports as it goes, when it must be given up, and how it ended.
export type * from "./events.ts";
export type { Outcome } from "./outcome.ts";
export { answered, EXIT_CODES, outcomeOfError, UsageError } from "./outcome.ts";
export { watchProgress } from "./progress.ts";
export type { Report, Sources } from "./report.ts";
export { formatJson, formatLastLine, keepAccount, nameSome, reportOfError } from "./report.ts";
// keepTally is exported only for copies of the released days.
export { keepTally, type Totals } from "./tally.ts";
export { addUsage, formatUsage, noUsage } from "./usage.ts";
