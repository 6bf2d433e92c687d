// The program starts here. It runs one turn for the task after -p, or for each line the user types.
import { withAttempts } from "../extras/attempts.ts";
import { dailyCommands } from "../extras/daily.ts";
import { respond } from "./agent.ts";
import { runShell, shell } from "./bash.ts";
import { changes, forget, remember, resume, session, tally } from "./log.ts";
import { approvals } from "./permit.ts";
import { protection, settings, terminal, workspace } from "./setup.ts";
import { notes } from "./tools.ts";
import { compact, describeWindow } from "./window.ts";

const commands = [
  // The kit adds /help and /exit.
  { name: "/reset /clear", help: "start a new conversation", run: reset },
  { name: "/sessions", help: "list this workspace's sessions", run: session.list },
  { name: "/resume ID", help: "switch to a session in /sessions", run: switchSession },
  { name: "/context", help: "show what fills the context window", run: describeWindow },
  { name: "/compact", help: "summarise the older steps now", run: compact },
  ...dailyCommands({ settings, session, changes, approvals, remember, shell, runShell }),
  notes.command,
];

function reset(): string {
  forget();
  workspace.recall([]); // In a new conversation, the model has not seen any file yet.
  changes.forget();
  return "Starting a new conversation.";
}

function switchSession(_signal: AbortSignal, id: string): string {
  if (!id) return session.list();
  resume(id);
  changes.forget();
  return "";
}

if (settings.resuming) resume(settings.sessionId);

const forAttempts = { settings, changes, protection, tally, remember, shell, notes };
const attempt = withAttempts(respond, forAttempts);
const report = terminal.reporter(tally, session);
for await (const task of terminal.readTasks(commands)) {
  const outcome = await terminal.runTurn((signal) => attempt(task, signal));
  remember({ type: "end", outcome, tampered: protection.endTurn(), ...changes.ofThisTurn() });
  report(outcome);
}
