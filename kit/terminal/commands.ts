// Decides whether a typed line is a command, such as /help, or a message, and runs the commands.
import { existsSync } from "node:fs";
import { showDiff } from "./diffs.ts";
import type { Screen } from "./screen.ts";

// `name` lists the aliases ("/reset /clear"), and then any argument ("/model NAME"). An argument is
// one word, but WORDS and TASK take the rest of the line, and a TASK then goes to the model. The
// text that `run` returns is printed, and is coloured as a diff if `givesDiff` is set.
export type Command = {
  name: string;
  help: string;
  run: (signal: AbortSignal, argument: string) => string | Promise<string>;
  givesDiff?: boolean;
};

export type Call = { command: Command; argument: string; task?: string };

const SHELL = "!COMMAND";
const WORD = /"[^"]*"|(?:\\.|\S)+/g; // This matches a.txt, "a b.txt" and a\ b.txt.
const LOOKS_LIKE_COMMAND = /^\/[a-z?]+$/i;

export const EXIT: Command = {
  name: "/exit /quit /q",
  help: "leave, as Ctrl+D does",
  run: () => "Bye.",
};

export function withHelpAndExit(given: Command[]): Command[] {
  const list = () => commands.map(({ name, help }) => name.padEnd(18) + help).join("\n");
  const helpCommand = { name: "/help", help: "list the commands", run: list };
  const commands: Command[] = [helpCommand, ...given, EXIT];
  return commands;
}

export function spellingsOf({ name }: Command): string[] {
  return name.split(" ").filter((word) => word.startsWith("/"));
}

// Returns undefined if the line is a message, even one that starts with a slash: "/login fails".
export function readCall(line: string, commands: Command[], isTyped: boolean): Call | undefined {
  const shell = commands.find(({ name }) => name === SHELL);
  if (shell && isTyped && /^!\s*\S/.test(line))
    return { command: shell, argument: line.slice(1).trim() };

  const [word = "", ...rest] = line.match(WORD) ?? [];
  const command = commands.find((command) => spellingsOf(command).includes(word));
  const argument = line.slice(word.length).trim();
  if (command?.name.endsWith(" WORDS")) return { command, argument };
  if (command?.name.endsWith(" TASK")) return { command, argument, task: argument };
  const mostArguments = command && /[A-Z]/.test(command.name) ? 1 : 0;
  if (rest.length > mostArguments) return undefined;
  if (command) return { command, argument: argument.replace(/^"(.*)"$|\\(.)/g, "$1$2") };
  if (!LOOKS_LIKE_COMMAND.test(word) || existsSync(word)) return undefined;
  const unknown = { name: word, help: "", run: () => `Unknown command ${word}. Try /help.` };
  return { command: unknown, argument: "" };
}

export async function runCall({ command, argument }: Call, screen: Screen, signal: AbortSignal) {
  try {
    const text = await command.run(signal, argument);
    if (command.givesDiff) showDiff(screen, text);
    else if (text) screen.line("note", text);
  } catch (error) {
    screen.line("error", (error as Error).message);
  }
}
