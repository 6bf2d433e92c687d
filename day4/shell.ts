// Runs a shell command that cannot hang the agent, flood it, or see its key.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { joinEnds, OBSERVATION_BYTES } from "./clip.ts";

export type Shell = (command: string, seconds: number, signal: AbortSignal) => Promise<Ran>;
type Ran = { ok: boolean; text: string };

const END_BYTES = OBSERVATION_BYTES / 2 - 200; // kept from each end of the output
const DRAIN_MS = 200;
const MAX_SECONDS = 24 * 60 * 60;
const UNATTENDED = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  EDITOR: "false",
  VISUAL: "false",
  GIT_EDITOR: "false",
  GIT_TERMINAL_PROMPT: "0",
  TERM: "dumb",
  NO_COLOR: "1",
};

export function createShell(cwd: string, key: string): Shell {
  const isOurs = ([name, value]: [string, unknown]) =>
    name === "OPENAI_API_KEY" || (key && value === key);
  const inherited = Object.entries(process.env).filter((variable) => !isOurs(variable));
  const env = { ...Object.fromEntries(inherited), ...UNATTENDED };

  return async (command, seconds, signal) => {
    signal.throwIfAborted();
    // Detached, it has no terminal, and leads a process group that we can end as a whole.
    const child = spawn("bash", ["-c", `exec 2>&1; ${command}`], {
      cwd,
      env,
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    await once(child, "spawn");
    const pipes = [child.stdout, child.stderr] as Socket[];
    const output = collect(pipes);
    const closed = once(child, "close");

    let stopped = "";
    const stop = (why: string) => {
      stopped = why;
      try {
        process.kill(-Number(child.pid), "SIGKILL");
      } catch {} // it had just ended
      spawnSync("pkill", ["-KILL", "-s", String(child.pid)]); // GNU timeout has its own group
    };
    const interrupt = () => stop("interrupted");
    const timer = setTimeout(
      stop,
      Math.min(seconds, MAX_SECONDS) * 1000,
      `timed out after ${seconds} s`,
    );
    signal.addEventListener("abort", interrupt);
    process.on("exit", interrupt);
    const [code, killedBy] = await once(child, "exit");
    clearTimeout(timer);
    signal.removeEventListener("abort", interrupt);
    process.off("exit", interrupt);

    // A background child keeps the pipes open, so do not wait long for them to close.
    await Promise.race([closed, sleep(DRAIN_MS)]);
    for (const pipe of pipes) pipe.unref();
    const ending = stopped || (killedBy ? `killed by ${killedBy}` : `exit code ${code}`);
    return { ok: code === 0, text: `${output().trimEnd() || "(no output)"}\n[${ending}]` };
  };
}

// Keeps the head and the tail as the output arrives, so that 200 MB of it costs no more than 16 kB.
function collect(pipes: Socket[]): () => string {
  let head = Buffer.of();
  let tail = Buffer.of();
  let total = 0;
  for (const pipe of pipes) {
    pipe.on("data", (chunk: Buffer) => {
      const room = END_BYTES - head.length;
      if (room > 0) head = Buffer.concat([head, chunk.subarray(0, room)]);
      tail = Buffer.concat([tail, chunk.subarray(room).subarray(-END_BYTES)]).subarray(-END_BYTES);
      total += chunk.length;
    });
  }
  return () => {
    const cut = total - head.length - tail.length;
    return cut > 0 ? joinEnds(head, cut, tail) : Buffer.concat([head, tail]).toString();
  };
}
