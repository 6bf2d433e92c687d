// Reads the settings from flags, environment variables and .env, and explains any invalid value.
export { describeSettings } from "./describe.ts";
export { environmentForSubagent, RUN_VARIABLE, SUBAGENT_VARIABLE } from "./extras.ts";
export { readText } from "./file.ts";
export type { Flag } from "./flags.ts";
export { lock, withLock } from "./lock.ts";
export { readSettings, type Settings } from "./read.ts";
