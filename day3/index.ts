// Runs one turn for each task: the one after -p, or else every line that the person types.
import { forget, respond } from "./agent.ts";
import { terminal, workspace } from "./setup.ts";

const commands = [
  // The kit adds /help and /exit.
  { name: "/reset /clear", help: "start a new conversation", run: reset },
];

function reset(): string {
  forget();
  workspace.recall([]); // The new conversation has seen no file.
  return "Starting afresh.";
}

for await (const task of terminal.readTasks(commands)) {
  const outcome = await terminal.runTurn((signal) => respond(task, signal));
  terminal.show({ type: "end", outcome });
}
