// The conversation: read a line, run it as a command or as a turn, and repeat.
import { existsSync } from "node:fs";
import type { Agent } from "./agent.ts";
import type { Keyboard } from "./keyboard.ts";
import type { Screen } from "./screen.ts";
import { runTurn } from "./turn.ts";

type Command = [names: string, help: string, run: () => string | Promise<string>];

const COMMAND = /^\/[a-z?]+$/i; // "/tmp/x fails" is a message, and so is "/tmp is full"

export async function repl(agent: Agent, keyboard: Keyboard, screen: Screen): Promise<void> {
  let leaving = false;
  const commands: Command[] = [
    ["/help", "list the commands", help],
    ["/reset /clear", "start a new conversation", reset],
    ["/exit /quit /q", "leave, as Ctrl+D does", leave],
  ];

  function help(): string {
    return commands.map(([names, help]) => names.padEnd(18) + help).join("\n");
  }
  function reset(): string {
    agent.history.length = 0;
    return "Starting afresh.";
  }
  function leave(): string {
    leaving = true;
    return "Bye.";
  }

  while (!leaving) {
    const line = (await keyboard.next())?.trim();
    if (line === undefined) return;
    const [word] = line.split(/\s/);
    const [, , run] = commands.find(([names]) => names.split(" ").includes(line)) ?? [];
    if (run || (COMMAND.test(word) && !existsSync(word))) {
      try {
        screen.line("note", run ? await run() : `Unknown command ${line}. Try /help.`);
      } catch (error) {
        screen.line("error", (error as Error).message);
      }
    } else if (line) await runTurn(agent, line);
  }
}
