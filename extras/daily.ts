// The slash commands that make the agent practical for daily work.
import type { Changes } from "../kit/files/index.ts";
import { netChange } from "../kit/page/index.ts";
import type { Settings } from "../kit/settings/index.ts";
import type { Shell } from "../kit/shell/index.ts";
import type { Command } from "../kit/terminal/index.ts";
import type { Event, Listener } from "../kit/turn/index.ts";

type Parts = {
  settings: Settings;
  session: { events: () => Event[] };
  changes: Changes;
  approvals: { prefixCommands: Command[] };
  remember: Listener;
  shell: Shell;
  runShell: RunShell;
};
type Wrap = Shell["wrap"];
type RunShell = (command: string, seconds: number, signal: AbortSignal, wrap: Wrap) => Promise<Ran>;
type Ran = { text: string };

const OWN_SECONDS = 3600;
const DIFF_HELP = "show changes: /diff (last turn), /diff all (session), /diff PATH (one file)";

export function dailyCommands(parts: Parts): Command[] {
  const { settings, session, changes, approvals, remember, shell, runShell } = parts;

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

  return [
    { name: "/diff PATH", help: DIFF_HELP, run: showDiff, givesDiff: true },
    { name: "/undo", help: "undo the last turn that changed files", run: undo },
    { name: "/model NAME", help: "switch to another model", run: switchModel },
    ...approvals.prefixCommands, // These are /allow and /revoke.
    { name: "/plan TASK", help: "plan a task, or switch plan mode on or off", run: switchMode },
    { name: "!COMMAND", help: "run a command; the model sees its output", run: runOwnCommand },
  ];
}
