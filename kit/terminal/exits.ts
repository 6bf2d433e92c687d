// Decides what a signal, a closed pipe or an error outside any turn does to the program.
import { EXIT_CODES, UsageError } from "../turn/index.ts";
import type { Screen } from "./screen.ts";

// While the work runs, Ctrl+C aborts its signal and leaves the program running.
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const interrupt = () => controller.abort(new Error("Interrupted."));
  process.on("SIGINT", interrupt);
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", interrupt);
  }
}

// By default these signals end Node at once, with no last record and no cleaning up.
export function stopWhenKilled(isOneTurn: boolean): void {
  function stop(): void {
    const turnIsRunning = process.listenerCount("SIGINT") > 0;
    // The only turn ends as it does for Ctrl+C, so that its log and its report are complete.
    if (isOneTurn && turnIsRunning) process.emit("SIGINT", "SIGINT");
    else process.exit(EXIT_CODES.interrupted);
  }
  for (const signal of ["SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(signal, stop);
}

export function exitCleanly(screen: Screen, report: (error: Error) => void): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit(); // The reader has left, as `| head` does.
    screen.line("error", `Cannot write the answer: ${error.message}`);
    process.exit(EXIT_CODES.unfinished);
  });
  // Progress that nobody reads is no reason to stop the work.
  process.stderr.on("error", () => {});
  process.on("uncaughtException", (error) => {
    // A mistake in the code needs its stack. A mistake in how it was started does not.
    const isBug = error instanceof TypeError || error instanceof ReferenceError;
    screen.line("error", isBug ? String(error.stack) : error.message);
    report(error);
    process.exit(error instanceof UsageError ? EXIT_CODES.usage : EXIT_CODES.unfinished);
  });
}
