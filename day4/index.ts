// Runs one turn for each task: the one after -p, or else every line that the person types.
import { respond } from "./agent.ts";
import { forget, remember, resume, session } from "./log.ts";
import { settings, terminal, workspace } from "./setup.ts";
import { compact, describeWindow } from "./window.ts";

const commands = [
  // The kit adds /help and /exit.
  { name: "/reset /clear", help: "start a new conversation", run: reset },
  { name: "/sessions", help: "list this workspace's sessions", run: session.list },
  { name: "/resume ID", help: "switch to a session, by its id or row", run: switchSession },
  { name: "/context", help: "show what fills the window", run: describeWindow },
  { name: "/compact", help: "summarise the older steps now", run: compact },
];

function reset(): string {
  forget();
  workspace.recall([]); // The new conversation has seen no file.
  return "Starting afresh.";
}

function switchSession(_signal: AbortSignal, id: string): string {
  if (!id) return session.list();
  resume(id);
  return "";
}

if (settings.resuming) resume(settings.sessionId);

for await (const task of terminal.readTasks(commands)) {
  const outcome = await terminal.runTurn((signal) => respond(task, signal));
  remember({ type: "end", outcome });
}
