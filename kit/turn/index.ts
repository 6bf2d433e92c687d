// The turn: what it reports as it goes, when it must be given up, and how it ended.
export type * from "./events.ts";
export type { Outcome } from "./outcome.ts";
export { answered, EXIT_CODES, outcomeOfError, UsageError } from "./outcome.ts";
export { watchProgress } from "./progress.ts";
export type { Report } from "./report.ts";
export { formatJson, formatLastLine, nameSome, reportOfError } from "./report.ts";
export { keepTally } from "./tally.ts";
