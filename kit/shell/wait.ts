// Waits for a command. On a timeout, Ctrl+C or our exit, it kills the command and its children.
import { type ChildProcess, spawnSync } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const DRAIN_MS = 200;
const LONGEST_SECONDS = 24 * 60 * 60;

export async function waitForEnd(
  child: ChildProcess,
  onOutput: (chunk: Buffer) => void,
  seconds: number,
  signal: AbortSignal,
): Promise<{ ok: boolean; ending: string }> {
  await once(child, "spawn");
  const stdout = child.stdout as Socket;
  const stderr = child.stderr as Socket;
  stdout.on("data", onOutput);
  stderr.on("data", onOutput);
  const drained = new Promise((resolve) => stdout.once("close", resolve));

  let stoppedBecause = "";
  function stop(reason: string): void {
    stoppedBecause = reason;
    killAll(Number(child.pid));
  }
  const interrupt = () => stop("interrupted");
  const limitMs = Math.min(seconds, LONGEST_SECONDS) * 1000;
  const timer = setTimeout(() => stop(`timed out after ${seconds} s`), limitMs);
  if (signal.aborted) interrupt();
  signal.addEventListener("abort", interrupt);
  process.on("exit", interrupt);
  const [code, killedBy] = await once(child, "exit");
  clearTimeout(timer);
  signal.removeEventListener("abort", interrupt);
  process.off("exit", interrupt);

  // A background child keeps the output open, so we do not wait long for it to close.
  await Promise.race([drained, sleep(DRAIN_MS, null, { ref: false })]);
  stdout.off("data", onOutput).resume().unref();
  // A newline tells the watchdog (watchdog.ts) to exit without killing the background processes.
  stderr.on("error", () => {}).write("\n", () => stderr.destroy());
  const ending = stoppedBecause || (killedBy ? `killed by ${killedBy}` : `exit code ${code}`);
  return { ok: code === 0, ending };
}

// We kill both the process group and the session, because GNU `timeout` starts a group of its own.
export function killAll(leader: number): void {
  sendSignal(-leader, "SIGKILL");
  spawnSync("pkill", ["-KILL", "-s", String(leader)]);
}

export function sendSignal(target: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, name);
  } catch {
    return false; // The process has ended, or it belongs to another user.
  }
}
