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
  if (stdin.destroyed || stdin.readableFlowing === false && !stdin.listenerCount("readable")) return;
  stdin.ref();
  writeSync(3, ".");
});`;

export function startAgent(args: string[], url: string) {
  const home = scratchFolder();
  const cwd = join(home, "sample");
  copySample(cwd);
  const settings = { OPENAI_BASE_URL: url, OPENAI_MODEL: "you", TAGLOOP_TIMEOUT: "86400" };
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_WAITING)}`;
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

  // Gives false if the agent exits, and true if it waits for another line.
  async function send(line: string): Promise<boolean> {
    stdin.write(`${line}\n`);
    const waits = once(child.stdio[3] as Readable, "data").then(() => true);
    const isWaiting = await Promise.race([waits, exited.then(() => false)]);
    await new Promise(setImmediate); // Its output was sent first, and may be read second.
    return isWaiting;
  }

  return { send, takeOutput, exited, endInput: () => stdin.end() };
}
