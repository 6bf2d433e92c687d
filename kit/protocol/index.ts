// Parses and checks the tool calls in a model's reply, and prepares the observations to send back.

export { argsOf } from "./body.ts";
export { writeReply } from "./canonical.ts";
export { BYTES_PER_TOKEN, CUT_MARKER, clip, OBSERVATION_BYTES, STEP_SHARE } from "./clip.ts";
export { withoutInvention } from "./invention.ts";
export { failure, NothingToDo, Refusal, unusedTag, WrongCall } from "./observation.ts";
export { inSafeOrder } from "./order.ts";
export { callsIn, type PairedCall, readTidied, splitReply, withoutTagAdvice } from "./pairing.ts";
export * from "./released.ts";
export { flatSchema, toolName, validName, withOtherTypes, withTypes } from "./schema.ts";
export { isRepeated } from "./structured.ts";
export { tidy } from "./tidy.ts";
export { tidyTodos } from "./todos.ts";
export type { Action, Args, Observation, Schema, Tool } from "./tool.ts";
export { findTool, isNumber, parameterNames, requiredNames, valuesOfKind } from "./tool.ts";
export { checkArgs } from "./usage.ts";
export { parseKeepingIds } from "./values.ts";
export { codeOf, showInvisible } from "./visible.ts";
