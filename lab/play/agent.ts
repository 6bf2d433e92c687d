// Runs an agent for `play`, in a copy of the sample, and knows when it waits for the person.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Readable, Writable } from "node:stream";
import { bareEnvironment, copySample, scratchFolder } from "../harness/course.ts";

// This runs first in the agent, which may be a learner's own, and so print no prompt that we know.
// Once stdin no longer keeps it alive, Node itself says when nothing else is left to do.
const REPORT_WAITING = `import { writeSync } from "node:fs";
const { stdin } = process;
const push = stdin.push.bind(stdin);
stdin.push = (chunk) => {
  stdin.unref();
  return push(chunk);
};
process.on("beforeExit", () => {
  if (stdin.destroyed || !stdin.readableFlowing && !stdin.listenerCount("readable")) return;
  stdin.ref();
  writeSync(3, ".");
});`;

// An agent asks for approval only if it believes that it runs in a terminal.
const AS_TERMINAL = "stdin.isTTY = process.stderr.isTTY = true;";

type Options = { canAsk: boolean; isOneTurn: boolean };

export function startAgent(args: string[], url: string, { canAsk, isOneTurn }: Options) {
  const home = scratchFolder();
  const cwd = join(home, "sample");
  copySample(cwd);
  const settings = { OPENAI_BASE_URL: url, OPENAI_MODEL: "you", TAGLOOP_TIMEOUT: "86400" };
  // With -p no first line comes, so stdin must not keep the agent alive from the start.
  const code = [REPORT_WAITING, canAsk ? AS_TERMINAL : "", isOneTurn ? "stdin.unref();" : ""];
  const preload = `data:text/javascript,${encodeURIComponent(code.join("\n"))}`;
  const child = spawn(process.execPath, ["--import", preload, ...args], {
    cwd,
    env: { ...bareEnvironment(), HOME: home, ...settings },
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
  process.once("exit", () => {
    child.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  });
  const stdin = (child.stdin as Writable).on("error", () => {}); // It may exit without reading.
  const exited = once(child, "close").then(([code]) => (code ?? 1) as number);

  let output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text) => (output[name] += text));
  }

  // Gives what it has printed since the last time.
  function takeOutput() {
    const taken = output;
    output = { stdout: "", stderr: "" };
    return taken;
  }

  // Returns false if the agent exits, and true if it waits for another line.
  async function waits(): Promise<boolean> {
    const signalled = once(child.stdio[3] as Readable, "data").then(() => true);
    const isWaiting = await Promise.race([signalled, exited.then(() => false)]);
    await new Promise(setImmediate); // Its output was sent first, and may be read second.
    return isWaiting;
  }

  function send(line: string): Promise<boolean> {
    stdin.write(`${line}\n`);
    return waits();
  }

  return { send, waits, takeOutput, exited, endInput: () => stdin.end() };
}
