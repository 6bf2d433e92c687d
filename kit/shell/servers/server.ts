// Runs one MCP server, and stops waiting for it if it exits, hangs or writes too much.
import { EventEmitter } from "node:events";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { spawnTied } from "../tied.ts";
import type { Launch } from "./config.ts";

export type Server = ReturnType<typeof startServer>;
type Message = { id?: number | string; method?: string; result?: unknown; error?: unknown };

const MAX_BYTES = 16_000_000; // A server may write this much between two requests.
const STDERR_CHARS = 300;

export function startServer(name: string, { command, env }: Launch, cwd: string, seconds: number) {
  const child = spawnTied(command, { env, cwd });
  const news = new EventEmitter();
  let fault: Error | undefined;
  let stderr = "";
  let bytes = 0;

  function stop(why: string): void {
    fault ??= new Error(`The server ${name} ${why}`.trim());
    news.emit("fault", fault);
    child.stdout.destroy();
    child.kill("SIGKILL");
  }

  child.stderr.on("data", (chunk) => (stderr = (stderr + chunk).slice(-STDERR_CHARS)));
  child.stdout.on("data", (chunk) => {
    bytes += chunk.length;
    if (bytes > MAX_BYTES) stop(`wrote over ${MAX_BYTES} bytes, and was stopped.`);
  });
  child.on("error", (error) => stop(`could not start: ${error.message}`));
  child.on("close", (code) =>
    stop(`has exited (${code ?? "killed"}). ${stderr.replace(/\s+/g, " ")}`),
  );
  // An idle server must not keep us from exiting.
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket).unref();

  // Some servers print a banner or a log among their messages.
  function onMessage(listener: (message: Message) => void): void {
    createInterface(child.stdout).on("line", (line) => {
      if (!line.trimStart().startsWith("{")) return;
      try {
        listener(JSON.parse(line));
      } catch {}
    });
  }

  // Waits for a response until the timeout or Ctrl+C. `cancel` tells the server that we gave up.
  function bound<Result>(response: Promise<Result>, cancel: () => void, signal?: AbortSignal) {
    bytes = 0;
    let cleanUp = () => {};
    const failure = new Promise<never>((_, reject) => {
      function giveUp(why: string): void {
        cancel();
        reject(new Error(`${why} It may still take effect.`));
      }
      const interrupt = () => giveUp("Interrupted.");
      const late = `The server ${name} did not answer in ${seconds} s (--timeout).`;
      const timer = setTimeout(giveUp, seconds * 1000, late);
      news.once("fault", reject);
      signal?.addEventListener("abort", interrupt);
      cleanUp = () => {
        clearTimeout(timer);
        news.off("fault", reject);
        signal?.removeEventListener("abort", interrupt);
      };
      if (fault) reject(fault);
    });
    return Promise.race([response, failure]).finally(cleanUp);
  }

  const write = (line: string) => void child.stdin.write(`${line}\n`);
  return { name, write, onMessage, bound, stop };
}
