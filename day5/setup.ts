// Reads the settings, and creates the objects that the other files share.
import * as files from "../kit/files/index.ts";
import * as memory from "../kit/memory/index.ts";
import { showSession } from "../kit/page/index.ts";
import { readSettings } from "../kit/settings/index.ts";
import { trustedPath } from "../kit/shell/index.ts";
import { openTerminal } from "../kit/terminal/index.ts";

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
  "max-steps",
  "cwd",
  "yes",
  "allow",
  "allow-prefix",
  "sandbox",
  "read-only",
  "context-window",
  "continue",
  "resume",
  "verify",
  "protect",
  "show",
  "daily", // This means --json, --provider, --api, --timeout, --version, and "TASK" with no -p.
  "extras",
  "rewrite",
  "memory",
  "config",
  "trace",
  "wire",
  "help",
]);

// We clean PATH, so that a command in the sandbox cannot make the kit run a fake `git` program.
if (settings.sandbox) process.env.PATH = trustedPath(settings);

export const terminal = openTerminal(settings);
if (settings.show) await showSession(settings); // This prints a web page, and exits.

export const workspace = files.openWorkspace(settings);
export const project = memory.readProject(workspace, settings, terminal.show);
export const protection = files.protect(settings.root, settings.protect, terminal.show);
