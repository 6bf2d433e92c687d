// The slash commands that make the agent practical for daily work.
import { netChange } from "../kit/page/index.ts";
import type { Command } from "../kit/terminal/index.ts";
import { runShell, shell } from "./bash.ts";
import { changes, remember, session } from "./log.ts";
import { approvals } from "./permit.ts";
import { settings } from "./setup.ts";

const OWN_SECONDS = 3600;
const DIFF_HELP = "show changes: /diff (last turn), /diff all (session), /diff PATH (one file)";

export const dailyCommands: Command[] = [
  { name: "/diff PATH", help: DIFF_HELP, run: showDiff, givesDiff: true },
  { name: "/undo", help: "undo the last turn that changed files", run: undo },
  { name: "/model NAME", help: "switch to another model", run: switchModel },
  ...approvals.prefixCommands, // These are /allow and /revoke.
  { name: "/plan TASK", help: "plan a task, or switch plan mode on or off", run: switchMode },
  { name: "!COMMAND", help: "run a command; the model sees its output", run: runOwnCommand },
];

function showDiff(_signal: AbortSignal, which: string): string {
  return which ? netChange(session.events(), changes, which) : changes.diff();
}

function undo(): string {
  const { didSomething, text } = changes.undo();
  if (didSomething) remember({ type: "undo", text: `The user ran /undo.\n${text}` });
  return text;
}

function switchModel(_signal: AbortSignal, name: string): string {
  if (name) settings.endpoint.model = name;
  return `Talking to ${settings.endpoint.model}.`;
}

function switchMode(_signal: AbortSignal, task: string): string {
  settings.readOnly = task ? true : !settings.readOnly; // The kit gives the task to the model.
  return `Read-only mode is ${settings.readOnly ? "on, until the next /plan" : "off"}.`;
}

async function runOwnCommand(signal: AbortSignal, command: string): Promise<string> {
  const { text } = await runShell(command, OWN_SECONDS, signal, shell.wrapWithoutSandbox);
  remember({ type: "shell", text: `The user ran: ${command}\n${text}` });
  return text;
}
