// Reads messages from the keyboard or a pipe. Those typed during a turn wait in a queue.
import { createInterface } from "node:readline";
import { withoutKeys } from "../wire/index.ts";
import type { Completions } from "./complete.ts";
import { openEditor } from "./editor.ts";
import { addToHistory, readHistory } from "./history.ts";
import { gatherMessages } from "./messages.ts";
import { editOutside } from "./outside-editor.ts";
import type { Screen } from "./screen.ts";

// `next` returns undefined at the end of the input. `queue` contains the messages not yet read.
export type Keyboard = {
  next: (prompt: string) => Promise<string | undefined>;
  queue: string[];
  hasInput: () => boolean;
  question: (prompt: string, signal: AbortSignal) => Promise<string>;
  close: () => void;
};

const CONTINUED = "… ";

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdin.readable && process.stderr.isTTY);
}

// Each piped line is a separate turn. A piped line can never answer an approval question.
export function openPipe(screen: Screen): Keyboard {
  const readline = createInterface({ input: process.stdin, terminal: false });
  const lines = readline[Symbol.asyncIterator]();
  return {
    async next(prompt) {
      const { value: line } = await lines.next();
      if (line) screen.line("person", prompt + line);
      return line;
    },
    queue: [],
    hasInput: () => false,
    question: async () => "",
    close() {
      readline.close();
      process.stdin.destroy(); // A pipe that stays open would keep us from exiting.
    },
  };
}

export function openKeyboard(
  screen: Screen,
  { home, keys }: { home: string; keys: string[] },
  complete: (line: string) => Completions,
  stopTurn: () => void,
): Keyboard {
  // A pasted tab must not trigger completion, so we "complete" it to a plain tab.
  const completer = (line: string): Completions =>
    messages.isPasting() ? [[`${line}\t`], line] : complete(line);
  const editor = openEditor(screen, { history: readHistory(home), completer });
  const { readline } = editor;
  const messages = gatherMessages(readline, { onMessage, onContinue });
  const queue: string[] = [];
  let prompt = "> ";
  let isClosed = false;
  let wake: (() => void) | undefined; // This is set while we wait at the prompt.

  function onMessage(message: string): void {
    if (message) addToHistory(home, withoutKeys(message, keys));
    if (!wake && message.trim() === "") return;
    if (!wake) screen.line("person", prompt + message);
    queue.push(message);
    wake?.();
  }

  function onContinue(): void {
    if (wake) editor.startDrawing(CONTINUED);
  }

  // Ctrl+G opens the user's editor. The edited text returns to the prompt, and Enter sends it.
  function editDraft(): void {
    let draft = [...messages.earlierLines, readline.line].join("\n");
    readline.write("", { ctrl: true, name: "e" }); // This moves past the whole of a long line.
    process.stderr.write("\n");
    try {
      draft = editOutside(draft);
    } catch (error) {
      screen.line("error", (error as Error).message);
    }
    messages.markPastes(); // An editor turns bracketed paste off when it exits.
    const lines = draft.split("\n");
    editor.setLine(lines.pop() ?? "");
    messages.earlierLines.length = 0;
    for (const line of lines) {
      screen.line("person", (messages.isUnfinished() ? CONTINUED : prompt) + line);
      messages.earlierLines.push(line);
    }
    editor.startDrawing(messages.isUnfinished() ? CONTINUED : prompt);
  }

  // readline intercepts Ctrl+C. It stops a running turn, or else clears the text, or else exits.
  readline.on("SIGINT", () => {
    if (!wake) return stopTurn();
    if (readline.line === "" && !messages.isUnfinished()) return readline.close();
    messages.earlierLines.length = 0;
    editor.setLine("");
    readline.setPrompt(prompt);
    readline.prompt();
  });
  process.stdin.on("keypress", (_, key: { name?: string; ctrl?: boolean }) => {
    if (messages.isPasting()) return;
    if (key.name === "escape" && !wake) stopTurn();
    if (key.name === "g" && key.ctrl && wake) editDraft();
  });
  readline.on("close", () => {
    isClosed = true;
    screen.showDraft(undefined);
    process.stdin.destroy();
    wake?.();
  });

  async function next(newPrompt: string): Promise<string | undefined> {
    prompt = newPrompt;
    if (queue.length === 0 && !isClosed) {
      editor.startDrawing(messages.isUnfinished() ? CONTINUED : prompt);
      await new Promise<void>((resolve) => (wake = resolve));
      wake = undefined;
      editor.stopDrawing();
      if (queue.length === 0) process.stderr.write("\n");
    }
    return queue.shift();
  }

  // Text typed before the question appeared is set aside, so it cannot approve by accident.
  async function question(prompt: string, signal: AbortSignal): Promise<string> {
    if (isClosed || signal.aborted) return "";
    const draft = readline.line;
    editor.setLine("");
    editor.startDrawing("");
    const answer = await readAnswer(prompt, signal);
    editor.setLine(draft);
    editor.stopDrawing();
    return answer.trim();
  }

  function readAnswer(prompt: string, signal: AbortSignal): Promise<string> {
    return new Promise((resolve) => {
      const forget = (history: string[]) => history.shift(); // Up must not bring back a "y".
      const giveUp = () => answer("");
      function answer(line: string): void {
        readline.off("close", giveUp).off("history", forget);
        signal.removeEventListener("abort", giveUp);
        resolve(line);
      }
      readline.once("close", giveUp).once("history", forget);
      readline.question(prompt, { signal }, answer);
      signal.addEventListener("abort", giveUp);
    });
  }

  // A line reaches the queue a moment after Enter, because it may be the start of a paste.
  const hasInput = () => queue.length > 0 || messages.isUnfinished();
  return { next, queue, hasInput, question, close: () => readline.close() };
}
