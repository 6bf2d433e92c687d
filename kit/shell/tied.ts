// Starts helper programs so that none outlives us, even if we are killed, and not too many at once.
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
  child.stdin?.on("error", () => {}); // It may exit without reading.
  child.once("exit", () => lifeline.destroy()); // This ends whatever it has left running.
  return child as ChildProcessWithoutNullStreams;
}

// Gives a function that runs a job once fewer than `limit` of the others are running.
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
