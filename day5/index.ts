// Runs one turn for each task: the one after -p, or else every line that the person types.
import { withAttempts } from "../extras/attempts.ts";
import { respond } from "./agent.ts";
import { dailyCommands } from "./commands.ts";
import { forget, remember, resume, session, tally } from "./log.ts";
import { changes, protection, settings, terminal, workspace } from "./setup.ts";
import { compact, describeWindow } from "./window.ts";

const commands = [
  // The kit adds /help and /exit.
  { name: "/reset /clear", help: "start a new conversation", run: reset },
  { name: "/sessions", help: "list this workspace's sessions", run: session.list },
  { name: "/context", help: "show what fills the window", run: describeWindow },
  { name: "/compact", help: "summarise the older steps now", run: compact },
  ...dailyCommands,
];

function reset(): string {
  forget();
  workspace.recall([]); // The new conversation has seen no file.
  changes.forget();
  return "Starting afresh.";
}

if (settings.resuming) resume(settings.sessionId);

const attempt = withAttempts(respond, { settings, changes, protection, tally, remember });
for await (const task of terminal.readTasks(commands)) {
  const outcome = await terminal.runTurn((signal) => attempt(task, signal));
  remember({ type: "end", outcome, tampered: protection.endTurn(), ...changes.ofThisTurn() });
}
