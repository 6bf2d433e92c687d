// Reads messages from the person, or from a pipe. Those that arrive during a turn wait in a queue.
import { createInterface } from "node:readline";
import { withoutKeys } from "../wire/index.ts";
import type { Completions } from "./complete.ts";
import { openEditor } from "./editor.ts";
import { addToHistory, readHistory } from "./history.ts";
import { gatherMessages } from "./messages.ts";
import { editOutside } from "./outside-editor.ts";
import type { Screen } from "./screen.ts";

// `next` gives undefined at the end of the input. `queue` holds what it has not given out yet.
export type Keyboard = {
  next: () => Promise<string | undefined>;
  queue: string[];
  question: (prompt: string, signal: AbortSignal) => Promise<string>;
  close: () => void;
};

const PROMPT = "> ";
const CONTINUED = "… ";

export function hasTerminal(): boolean {
  return Boolean(process.stdin.isTTY && process.stdin.readable && process.stderr.isTTY);
}

// Each piped line is a turn of its own, and none can answer a question.
export function openPipe(screen: Screen): Keyboard {
  const readline = createInterface({ input: process.stdin, terminal: false });
  const lines = readline[Symbol.asyncIterator]();
  return {
    async next() {
      const { value: line } = await lines.next();
      if (line) screen.line("person", PROMPT + line);
      return line;
    },
    queue: [],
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
  // A tab in pasted text is text, and so completes to itself.
  const completer = (line: string): Completions =>
    messages.isPasting() ? [[`${line}\t`], line] : complete(line);
  const editor = openEditor(screen, { history: readHistory(home), completer });
  const { readline } = editor;
  const messages = gatherMessages(readline, { onMessage, onContinue });
  const queue: string[] = [];
  let isClosed = false;
  let wake: (() => void) | undefined; // This is set while we wait at the prompt.

  function onMessage(message: string): void {
    if (message) addToHistory(home, withoutKeys(message, keys));
    if (!wake && message.trim() === "") return;
    if (!wake) screen.line("person", PROMPT + message);
    queue.push(message);
    wake?.();
  }

  function onContinue(): void {
    if (wake) editor.startDrawing(CONTINUED);
  }

  // The message comes back to the prompt, and is sent only by Enter.
  function editDraft(): void {
    let draft = [...messages.earlierLines, readline.line].join("\n");
    readline.write("", { ctrl: true, name: "e" }); // This moves past the whole of a long line.
    process.stderr.write("\n");
    try {
      draft = editOutside(draft);
    } catch (error) {
      screen.line("error", (error as Error).message);
    }
    messages.markPastes(); // An editor turns that off as it leaves.
    const lines = draft.split("\n");
    editor.setLine(lines.pop() ?? "");
    messages.earlierLines.length = 0;
    for (const line of lines) {
      screen.line("person", (messages.isUnfinished() ? CONTINUED : PROMPT) + line);
      messages.earlierLines.push(line);
    }
    editor.startDrawing(messages.isUnfinished() ? CONTINUED : PROMPT);
  }

  // readline keeps Ctrl+C for itself. It stops the turn, or else clears the message, or else leaves.
  readline.on("SIGINT", () => {
    if (!wake) return stopTurn();
    if (readline.line === "" && !messages.isUnfinished()) return readline.close();
    messages.earlierLines.length = 0;
    editor.setLine("");
    readline.setPrompt(PROMPT);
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

  async function next(): Promise<string | undefined> {
    if (queue.length === 0 && !isClosed) {
      editor.startDrawing(messages.isUnfinished() ? CONTINUED : PROMPT);
      await new Promise<void>((resolve) => (wake = resolve));
      wake = undefined;
      editor.stopDrawing();
      if (queue.length === 0) process.stderr.write("\n");
    }
    return queue.shift();
  }

  // Neither a queued line nor a half-typed one can answer, since they were not written for this.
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

  return { next, queue, question, close: () => readline.close() };
}
