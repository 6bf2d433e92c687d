// The program starts here. It runs one turn for the task after -p, or for each line the user types.
import { respond } from "./agent.ts";
import { forget, remember, resume, session } from "./log.ts";
import { settings, terminal, workspace } from "./setup.ts";
import { compact, describeWindow } from "./window.ts";

const commands = [
  // The kit adds /help and /exit.
  { name: "/reset /clear", help: "start a new conversation", run: reset },
  { name: "/sessions", help: "list this workspace's sessions", run: session.list },
  { name: "/resume ID", help: "switch to a session in /sessions", run: switchSession },
  { name: "/context", help: "show what fills the context window", run: describeWindow },
  { name: "/compact", help: "summarise the older steps now", run: compact },
];

function reset(): string {
  forget();
  workspace.recall([]); // In a new conversation, the model has not seen any file yet.
  return "Starting a new conversation.";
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
