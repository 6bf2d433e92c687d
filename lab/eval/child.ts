// Runs Node in a child process that cannot outlast its time.

import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";

const GRACE_MS = 3_000;
const DRAIN_MS = 500;
const MAX_OUTPUT_CHARS = 1_000_000;

export type ChildOptions = {
  cwd: string;
  env: NodeJS.ProcessEnv;
  seconds: number;
  input?: string;
  signal?: AbortSignal;
};

export type Exit = { code: number | null; stdout: string; stderr: string; timedOut: boolean };

export async function runNode(args: string[], options: ChildOptions): Promise<Exit> {
  const { cwd, env, seconds, input, signal } = options;
  // In a group of its own, the child hears Ctrl+C once, from us, and its children end with it.
  const child = spawn(process.execPath, args, { cwd, env, detached: true });
  const stdout = collect(child.stdout);
  const stderr = collect(child.stderr);
  // A child that exits without reading its input breaks the pipe; its exit code tells the story.
  child.stdin.on("error", () => {}).end(input);

  const timers: NodeJS.Timeout[] = [];
  const stop = (): void => {
    // SIGINT comes first, so that the agent can end its commands and report what it spent.
    signalGroup(child.pid, "SIGINT");
    timers.push(setTimeout(() => signalGroup(child.pid, "SIGKILL"), GRACE_MS));
  };
  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    stop();
  }, seconds * 1000);
  signal?.addEventListener("abort", stop);
  if (signal?.aborted) stop();

  child.once("exit", () => {
    clearTimeout(deadline);
    // Something that the child left in the background could hold the pipes open for ever.
    for (const pipe of [child.stdout, child.stderr]) {
      timers.push(setTimeout(() => pipe.destroy(), DRAIN_MS));
    }
  });

  try {
    await once(child, "close");
    return { code: child.exitCode, stdout: stdout(), stderr: stderr(), timedOut };
  } finally {
    for (const timer of [deadline, ...timers]) clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

/** Keeps only the tail, because code under test may print in an endless loop. */
function collect(pipe: Readable): () => string {
  let tail = "";
  pipe.setEncoding("utf8").on("data", (chunk: string) => {
    tail = (tail + chunk).slice(-MAX_OUTPUT_CHARS);
  });
  return () => tail;
}

function signalGroup(pid: number | undefined, name: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(-pid, name);
  } catch {
    // The group has ended by itself.
  }
}
