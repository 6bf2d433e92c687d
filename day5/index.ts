// Reads the settings, wires the parts together, and runs one turn or a conversation.

import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import type { Agent } from "./agent.ts";
import { anthropic } from "./anthropic.ts";
import { createDisplay } from "./display.ts";
import { findEndpoint } from "./endpoint.ts";
import type { Event } from "./events.ts";
import { helpText, UsageError } from "./flags.ts";
import { createGate } from "./gate.ts";
import { createPermit } from "./guard/permit.ts";
import { askOnTerminal } from "./guard/question.ts";
import { type Keyboard, openKeyboard } from "./keyboard.ts";
import { withMarkdown } from "./markdown.ts";
import { createSession } from "./memory/session.ts";
import { loadTyped } from "./memory/typed.ts";
import { openai } from "./openai.ts";
import { describeProject } from "./project.ts";
import { systemPrompt } from "./prompt.ts";
import { withProvider } from "./providers.ts";
import { repl } from "./repl.ts";
import { jsonReport, usageLine } from "./report.ts";
import { withRetry } from "./retry.ts";
import { createScreen } from "./screen.ts";
import { loadSettings } from "./settings.ts";
import { createShell } from "./shell.ts";
import { emptyTally, keepTally } from "./tally.ts";
import { bash } from "./tools/bash.ts";
import { editFile } from "./tools/edit-file.ts";
import { getTime } from "./tools/get-time.ts";
import { readFile } from "./tools/read-file.ts";
import { search } from "./tools/search.ts";
import { todo } from "./tools/todo.ts";
import { webFetch } from "./tools/web-fetch.ts";
import { writeFile } from "./tools/write-file.ts";
import { withTrace } from "./trace.ts";
import { runTurn } from "./turn.ts";
import { createJournal } from "./undo.ts";
import { findRoot } from "./workspace.ts";

const EXIT_CODES = { done: 0, error: 1, usage: 2, unfinished: 3, interrupted: 130 };

async function main(): Promise<void> {
  const settings = withProvider(loadSettings(process.argv.slice(2)));
  const { flags, find } = settings;
  if (flags.help) return screen.line("model", helpText());
  if (flags.version) return screen.line("model", version());
  if (flags.json && !flags.print) throw new UsageError("--json needs a task: add -p.");
  const endpoint = findEndpoint(settings);
  const task = flags.print && (await readTask(find("print").value));

  let keyboard: Keyboard | undefined; // under -p, stdin is left alone unless there is a question
  const useKeyboard = () => (keyboard ??= openKeyboard(loadTyped(settings.home)));
  const root = findRoot(find("cwd").value);
  const permit = createPermit({
    yes: Boolean(flags.yes),
    allow: flags.allow?.map(String) ?? [],
    ask: askOnTerminal(useKeyboard, screen),
  });
  const journal = createJournal();
  const workspace = { root, permit, onChange: journal.record };
  const shell = createShell(root, endpoint.key);
  const tools = [
    readFile(workspace),
    search(workspace),
    writeFile(workspace),
    editFile(workspace),
    bash(workspace, shell),
    webFetch(workspace),
    getTime,
    todo,
  ];
  const window = { tokens: Number(settings.number("context-window")), scale: 1 };
  const session = createSession(settings.home, root);
  if (flags.continue || flags.resume) {
    session.resume(find("resume").value, (text) => screen.line("error", text));
    screen.line("note", `Resumed session ${session.id}.`);
  }
  const tally = emptyTally();
  const verify = find("verify").value;
  const checked = verify && `\nYour answer will be checked with: ${verify}`;
  // The log comes first: what it could not record does not happen.
  const listeners = [
    session.record, // the log, and through it the view
    keepTally(tally, tools),
    (event: Event) => event.type === "task" && journal.clear(),
    createDisplay(screen, !task),
    (event: Event) => event.type === "end" && screen.line("note", usageLine(tally)),
  ];
  let model = endpoint.api === "anthropic" ? anthropic(endpoint) : openai(endpoint);
  if (flags.trace) model = withTrace(model, screen);
  model = withRetry(model);
  const agent: Agent = {
    model,
    system: systemPrompt(tools, describeProject(root, window.tokens) + checked),
    session,
    window,
    root,
    tools,
    maxSteps: Number(settings.number("max-steps")),
    key: endpoint.key,
    gate: createGate({ verify, always: Boolean(task), shell, key: endpoint.key, session, tally }),
    journal,
    emit(event) {
      for (const listener of listeners) listener(event);
    },
  };

  // Being told to stop is an interruption too, so that a running command ends with us.
  const stop = () =>
    (task && process.emit("SIGINT", "SIGINT")) || process.exit(EXIT_CODES.interrupted);
  process.on("SIGTERM", stop).on("SIGHUP", stop);
  if (task) {
    const outcome = await runTurn(agent, task);
    if (flags.json) console.log(jsonReport(outcome, tally, journal.changedFiles(), session.id));
    else if (outcome.answer) screen.line("model", outcome.answer);
    process.exitCode = EXIT_CODES[outcome.status];
  } else {
    screen.line("note", `Talking to ${endpoint.model}. /help lists the commands.`);
    await repl(agent, useKeyboard(), screen);
  }
  keyboard?.close();
}

async function readTask(value: string): Promise<string> {
  const task = (value === "-" ? await text(process.stdin) : value).trim();
  if (!task) throw new UsageError("The task after -p is empty.");
  return task;
}

function version(): string {
  return JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version;
}

const screen = withMarkdown(createScreen());
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") process.exit(); // the reader has left, as `| head` does
  screen.line("error", `Cannot write the answer: ${error.message}`);
  process.exit(EXIT_CODES.unfinished);
});
await main().catch((error: Error) => {
  screen.line("error", error.message);
  // The flags may be what failed to parse.
  if (process.argv.includes("--json"))
    console.log(jsonReport({ status: "error", reason: error.message }));
  process.exitCode = error instanceof UsageError ? EXIT_CODES.usage : EXIT_CODES.unfinished;
});
