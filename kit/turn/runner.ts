// Runs one turn or command at a time, and owns the AbortController that can stop it.
export type Runner = ReturnType<typeof createRunner>;

export function createRunner() {
  let controller: AbortController | undefined;
  const interrupt = () => controller?.abort(new Error("Interrupted."));

  // While the work runs, Ctrl+C aborts its signal and does not end the program.
  async function run<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    controller = new AbortController();
    process.on("SIGINT", interrupt);
    try {
      return await work(controller.signal);
    } finally {
      process.off("SIGINT", interrupt);
      controller = undefined;
    }
  }

  return { run, interrupt, isRunning: () => controller !== undefined };
}
