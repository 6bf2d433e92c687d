// Gets one complete reply from an LLM API, and handles provider differences and network errors.
export { anthropic } from "./anthropic.ts";
export { mayBlameTheRequest } from "./faults.ts";
export { MASK, mask, showOnWire, withoutKeys } from "./mask.ts";
export { asSent, joinNeighbours, NO_ANSWER } from "./messages.ts";
export * from "./model.ts";
export { watchStream } from "./openai.ts";
export { effortOf, withServerQuirks } from "./quirks.ts";
export * from "./released.ts";
export { withOwnSignal } from "./request-signal.ts";
export { readRefusal } from "./response.ts";
export { withRetry } from "./retry.ts";
export { withTrace } from "./trace.ts";
