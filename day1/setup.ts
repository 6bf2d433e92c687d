// Reads the settings, and creates the objects that the other files share.
import { readSettings } from "../kit/settings/index.ts";
import { openTerminal, plainDisplay } from "../kit/terminal/index.ts";

// These are the command-line flags that this day accepts. --help describes each one.
export const settings = await readSettings([
  "print",
  "base-url",
  "api-key",
  "model",
  "max-tokens",
  "temperature",
  "effort",
  "body",
  "config",
  "trace",
  "wire",
  "help",
]);

export const terminal = openTerminal(settings, plainDisplay);
