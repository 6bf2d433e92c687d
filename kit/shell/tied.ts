// Starts child programs that end when we do, even after kill -9, and limits how many run at once.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { watchdogOn } from "./watchdog.ts";

type Options = { env: NodeJS.ProcessEnv; cwd?: string };

const WRAPPER = `${watchdogOn(3)} 2>/dev/null; exec "$@" 3<&-`;

export function spawnTied(command: string[], options: Options) {
  const stdio = Array<"pipe">(4).fill("pipe");
  const args = ["--norc", "-c", WRAPPER, "bash", ...command];
  const child = spawn("bash", args, { ...options, stdio, detached: true });
  const lifeline = (child.stdio[3] as Socket).unref();
  child.stdin?.on("error", () => {}); // The child may exit without reading its input.
  child.once("exit", () => lifeline.destroy()); // The watchdog then kills what the child left.
  return child as ChildProcessWithoutNullStreams;
}

// Returns a function that runs a job as soon as fewer than `limit` other jobs are running.
export function atMostAtOnce(limit: number) {
  const running = new Set<Promise<unknown>>();
  return async <Result>(job: () => Promise<Result>): Promise<Result> => {
    while (running.size >= limit) await Promise.race(running);
    const result = job();
    const ended: Promise<unknown> = result.catch(() => {}).then(() => running.delete(ended));
    running.add(ended);
    return result;
  };
}
