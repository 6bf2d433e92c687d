// The program starts here. It runs one turn for the task after -p, or for each line the user types.
import { forget, respond } from "./agent.ts";
import { terminal } from "./setup.ts";

const commands = [
  // The kit adds /help and /exit.
  { name: "/reset /clear", help: "start a new conversation", run: reset },
];

function reset(): string {
  forget();
  return "Starting a new conversation.";
}

for await (const task of terminal.readTasks(commands)) {
  const outcome = await terminal.runTurn((signal) => respond(task, signal));
  terminal.show({ type: "end", outcome });
}
