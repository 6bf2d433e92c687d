// Decides how the program exits after a signal, a closed pipe or an uncaught error.
import fs from "node:fs";
import { EXIT_CODES, type Runner, UsageError } from "../turn/index.ts";
import type { Screen } from "./screen.ts";

// By default these signals end Node at once, with no last record in the log and no clean-up.
export function stopWhenKilled(runner: Runner, { task }: { task: string }): void {
  function stop(): void {
    // Under -p the turn ends as it does for Ctrl+C, so that its log and its report are complete.
    if (task && runner.isRunning()) runner.interrupt();
    else process.exit(EXIT_CODES.interrupted);
  }
  for (const signal of ["SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(signal, stop);
}

// When stdout is a file and the disk fills up, Node writes a part of the text and reports no error.
function noticeShortWrites(): void {
  if (!fs.fstatSync(process.stdout.fd).isFile()) return;
  process.stdout._write = (chunk, _encoding, done) => {
    try {
      fs.writeFileSync(process.stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

export function exitCleanly(screen: Screen, report: (error: Error) => void): void {
  noticeShortWrites();
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit(); // The reader has left, as `| head` does.
    screen.line("error", `Cannot write the output: ${error.message}`);
    process.exit(EXIT_CODES.unfinished);
  });
  // If stderr is closed, only the progress messages are lost, so the work continues.
  process.stderr.on("error", () => {});
  process.on("uncaughtException", (error) => {
    // A bug in the code needs a stack trace. For other errors, such as a bad flag, it is noise.
    const isBug = error instanceof TypeError || error instanceof ReferenceError;
    screen.line("error", isBug ? String(error.stack) : error.message);
    report(error);
    process.exit(error instanceof UsageError ? EXIT_CODES.usage : EXIT_CODES.unfinished);
  });
}
