// Reads lines from the person, or from a pipe. Those that arrive during a turn wait in a queue.
import { createInterface } from "node:readline";

export type Keyboard = ReturnType<typeof openKeyboard>;

export function openKeyboard() {
  const terminal = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  const readline = createInterface({ input: process.stdin, output: process.stderr, terminal });
  const queue: string[] = [];
  let closed = false;
  let wake: (() => void) | undefined;

  readline.on("line", (line) => {
    queue.push(line);
    wake?.();
  });
  readline.on("close", () => {
    closed = true;
    wake?.();
  });
  // readline swallows Ctrl+C. It stops the turn, else clears the line, else leaves.
  readline.on("SIGINT", () => {
    if (!wake) process.emit("SIGINT", "SIGINT");
    else if (readline.line) clearLine();
    else readline.close();
  });

  function clearLine(): void {
    readline.write(null, { ctrl: true, name: "e" });
    readline.write(null, { ctrl: true, name: "u" });
  }

  async function next(): Promise<string | undefined> {
    const prompted = queue.length === 0 && !closed && terminal;
    if (prompted) readline.prompt(true);
    if (queue.length === 0 && !closed)
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    wake = undefined;
    const line = queue.shift();
    if (line && !prompted) process.stderr.write(`> ${line}\n`);
    if (line === undefined && prompted) process.stderr.write("\n");
    return line;
  }

  return { next, close: () => readline.close() };
}
