// This part reads what the user types, and draws the agent's events in the terminal.
export { briefDisplay } from "./brief-display.ts";
export type { Command } from "./commands.ts";
export { plainDisplay, tagDisplay } from "./raw-displays.ts";
export { openTerminal } from "./terminal.ts";
