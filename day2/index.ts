// Reads the settings, wires the parts together, and runs one turn or a conversation.
import { text } from "node:stream/consumers";
import type { Agent } from "./agent.ts";
import { createDisplay } from "./display.ts";
import { findEndpoint } from "./endpoint.ts";
import { helpText, UsageError } from "./flags.ts";
import { openKeyboard } from "./keyboard.ts";
import { openai } from "./openai.ts";
import { systemPrompt } from "./prompt.ts";
import { repl } from "./repl.ts";
import { createScreen } from "./screen.ts";
import { loadSettings } from "./settings.ts";
import { getTime } from "./tools/get-time.ts";
import { getWeather } from "./tools/get-weather.ts";
import { withTrace } from "./trace.ts";
import { runTurn } from "./turn.ts";

const EXIT_CODES = { done: 0, error: 1, usage: 2, unfinished: 3, interrupted: 130 };

async function main(): Promise<void> {
  const settings = loadSettings(process.argv.slice(2));
  const { flags, find } = settings;
  if (flags.help) return screen.line("model", helpText());
  const endpoint = findEndpoint(settings);
  const task = flags.print && (await readTask(find("print").value));

  const tools = [getTime, getWeather];
  let model = openai(endpoint);
  if (flags.trace) model = withTrace(model, screen);
  const agent: Agent = {
    model,
    system: systemPrompt(tools),
    history: [],
    tools,
    maxSteps: Number(settings.number("max-steps")),
    emit: createDisplay(screen, !task),
  };

  if (task) {
    const outcome = await runTurn(agent, task);
    if (outcome.answer) screen.line("model", outcome.answer);
    process.exitCode = EXIT_CODES[outcome.status];
  } else {
    screen.line("note", `Talking to ${endpoint.model}. /help lists the commands.`);
    const keyboard = openKeyboard();
    await repl(agent, keyboard, screen);
    keyboard.close();
  }
}

async function readTask(value: string): Promise<string> {
  const task = (value === "-" ? await text(process.stdin) : value).trim();
  if (!task) throw new UsageError("The task after -p is empty.");
  return task;
}

const screen = createScreen();
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(); // the reader has left, as `| head` does
  screen.line("error", `Cannot write the answer: ${error.message}`);
  process.exit(EXIT_CODES.unfinished);
});
await main().catch((error: Error) => {
  screen.line("error", error.message);
  process.exitCode = error instanceof UsageError ? EXIT_CODES.usage : EXIT_CODES.unfinished;
});
