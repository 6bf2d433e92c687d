// The commands that a tool for daily use needs.
import type { Command } from "../kit/terminal/index.ts";
import { runCommand } from "./bash.ts";
import { remember, resume, session } from "./log.ts";
import { approvals } from "./permit.ts";
import { changes, settings } from "./setup.ts";

const OWN_COMMAND_SECONDS = 3600;

export const dailyCommands: Command[] = [
  { name: "/diff", help: "show the last changes", run: changes.diff, givesDiff: true },
  { name: "/undo", help: "take back the last changes", run: undo },
  { name: "/resume ID", help: "switch to a session, by its id or row", run: switchSession },
  { name: "/model NAME", help: "switch to another model", run: switchModel },
  ...approvals.commands, // These are /allow, /revoke and /plan.
  { name: "!COMMAND", help: "run it yourself, and let the model see", run: runOwnCommand },
];

function undo(): string {
  const { didSomething, text } = changes.undo();
  if (didSomething) remember({ type: "undo", text: `The user ran /undo.\n${text}` });
  return text;
}

function switchSession(_signal: AbortSignal, id: string): string {
  if (!id) return session.list();
  resume(id);
  changes.forget();
  return "";
}

function switchModel(_signal: AbortSignal, name: string): string {
  if (name) settings.endpoint.model = name;
  return `Talking to ${settings.endpoint.model}.`;
}

async function runOwnCommand(signal: AbortSignal, command: string): Promise<string> {
  const { text } = await runCommand(command, OWN_COMMAND_SECONDS, signal, true); // No sandbox.
  remember({ type: "shell", text: `The user ran: ${command}\n${text}` });
  return text;
}
