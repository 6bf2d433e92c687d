// The slash commands that make the agent practical for daily work.
import type { Command } from "../kit/terminal/index.ts";
import { runCommand, shell } from "./bash.ts";
import { changes, remember } from "./log.ts";
import { approvals } from "./permit.ts";
import { settings } from "./setup.ts";

const OWN_SECONDS = 3600;

export const dailyCommands: Command[] = [
  { name: "/diff", help: "show the last turn's changes", run: changes.diff, givesDiff: true },
  { name: "/undo", help: "undo the last turn that changed files", run: undo },
  { name: "/model NAME", help: "switch to another model", run: switchModel },
  ...approvals.prefixCommands, // These are /allow and /revoke.
  { name: "/plan", help: "switch plan (read-only) mode on or off", run: switchMode },
  { name: "!COMMAND", help: "run a command, and show the model", run: runOwnCommand },
];

function undo(): string {
  const { didSomething, text } = changes.undo();
  if (didSomething) remember({ type: "undo", text: `The user ran /undo.\n${text}` });
  return text;
}

function switchModel(_signal: AbortSignal, name: string): string {
  if (name) settings.endpoint.model = name;
  return `Talking to ${settings.endpoint.model}.`;
}

function switchMode(): string {
  settings.readOnly = !settings.readOnly;
  return `Read-only mode is ${settings.readOnly ? "on, until the next /plan" : "off"}.`;
}

async function runOwnCommand(signal: AbortSignal, command: string): Promise<string> {
  const { text } = await runCommand(command, OWN_SECONDS, signal, shell.wrapWithoutSandbox);
  remember({ type: "shell", text: `The user ran: ${command}\n${text}` });
  return text;
}
