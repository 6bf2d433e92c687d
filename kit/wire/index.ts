// The wire: gets one whole reply from a server, however that server differs or fails.
export { anthropic } from "./anthropic.ts";
export { MASK, mask, showOnWire } from "./mask.ts";
export { joinNeighbours, NO_ANSWER } from "./messages.ts";
export type * from "./model.ts";
export { ModelError } from "./model.ts";
export { readStream } from "./openai.ts";
export { withQuirks } from "./quirks.ts";
export { withOwnSignal } from "./request-signal.ts";
export { withRetry } from "./retry.ts";
export { withTimeout } from "./timeout.ts";
export { withTrace } from "./trace.ts";
