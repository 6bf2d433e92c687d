// Wraps Node's readline so that it draws only at a prompt. Otherwise the footer shows its line.
import { createInterface, type Interface } from "node:readline";
import { Writable } from "node:stream";
import type { Completions } from "./complete.ts";
import type { Screen } from "./screen.ts";

const ESCAPE_WAIT_MS = 50; // Arrow keys also start with Esc, so we wait to see what follows.

type Options = { history: string[]; completer: (line: string) => Completions };

export function openEditor(screen: Screen, { history, completer }: Options) {
  let isDrawing = false;
  const output = new Writable({
    write(chunk, _encoding, done) {
      if (isDrawing) process.stderr.write(chunk);
      done();
    },
  });
  Object.defineProperty(output, "columns", { get: () => process.stderr.columns });
  process.stderr.on("resize", () => output.emit("resize"));
  const readline: Interface = createInterface({
    input: process.stdin,
    output,
    terminal: true,
    history,
    historySize: Infinity,
    completer,
    escapeCodeTimeout: ESCAPE_WAIT_MS,
  });

  function showInFooter(): void {
    const { line, cursor } = readline;
    const isShown = !isDrawing && line !== "";
    screen.showDraft(
      isShown ? { before: line.slice(0, cursor), after: line.slice(cursor) } : undefined,
    );
  }
  process.stdin.on("keypress", showInFooter);
  // readline pauses its input when it comes back from Ctrl+Z, and Node would then exit.
  readline.on("SIGCONT", () => readline.resume());

  function startDrawing(prompt: string): void {
    isDrawing = true;
    showInFooter();
    screen.endLine();
    // readline would move up over the rows that it believes it has drawn, and erase our output.
    Object.assign(readline, { prevRows: 0 });
    readline.setPrompt(prompt);
    readline.prompt(true);
  }

  function stopDrawing(): void {
    isDrawing = false;
    showInFooter();
  }

  function setLine(line: string): void {
    Object.assign(readline, { line, cursor: line.length });
  }

  return { readline, startDrawing, stopDrawing, setLine };
}
