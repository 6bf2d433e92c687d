// The settings: reads flags, variables and the settings file, and refuses bad ones by name.

export { environmentForSubagent, RUN_VARIABLE, SUBAGENT_VARIABLE } from "./extras.ts";
export { readText } from "./file.ts";
export type { Flag } from "./flags.ts";
export type { Settings } from "./read.ts";
export { readSettings } from "./read.ts";
