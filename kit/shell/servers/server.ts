// Runs one MCP server, and stops waiting for it if it exits, hangs or writes too much.
import { EventEmitter } from "node:events";
import type { Socket } from "node:net";
import { parseKeepingIds } from "../../protocol/index.ts";
import { spawnTied } from "../tied.ts";
import type { Launch } from "./config.ts";

export type Server = ReturnType<typeof startServer>;
type Message = { id?: number | string; method?: string; result?: unknown; error?: unknown };

const MAX_BYTES = 16_000_000; // A server may write this much between two requests.
const STDERR_CHARS = 8000; // We keep this much of the end of the server's log.
const CAUSE_CHARS = 600; // We show this much of that log, without its stack frames.
const STACK_FRAME = /^\s+at .*/gm;
const GRACE_SECONDS = 1; // A server has this long to exit after its stdin closes.

export function startServer(name: string, launch: Launch, seconds: number) {
  const { command, env, cwd, disabledTools } = launch;
  const child = spawnTied(command, { env, cwd, graceSeconds: GRACE_SECONDS });
  const news = new EventEmitter();
  let fault: Error | undefined;
  let stderr = "";
  let bytes = 0;

  function stop(why: string): void {
    const cause = stderr.replace(STACK_FRAME, "").replace(/\s+/g, " ").slice(-CAUSE_CHARS);
    fault ??= new Error(`The server ${name} ${why} ${cause}`.trim());
    news.emit("fault", fault);
    child.stdout.destroy();
    child.kill("SIGKILL");
  }

  // We stay until the server exits, or the grace period ends. The watchdog then signals the server.
  function close(): void {
    child.stdin.end();
    child.ref();
    setTimeout(() => child.unref(), GRACE_SECONDS * 1000).unref();
  }

  child.stderr.on("data", (chunk) => (stderr = (stderr + chunk).slice(-STDERR_CHARS)));
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    bytes += Buffer.byteLength(chunk);
    if (bytes > MAX_BYTES) stop(`wrote over ${MAX_BYTES} bytes, and was stopped.`);
  });
  child.on("error", (error) => stop(`could not start: ${error.message}`));
  child.on("close", (code) => stop(`has exited (${code ?? "killed"}).`));
  // An idle server must not keep us from exiting.
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as Socket).unref();

  // Only \n ends a message. Node's readline also splits at \r, and from Node 24 at U+2028.
  function onMessage(listener: (message: Message) => void): void {
    let unfinished = "";
    child.stdout.on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      for (const line of lines.filter((line) => line.trimStart().startsWith("{"))) {
        try {
          const message = parseKeepingIds(line);
          // Some servers print a log among their messages, such as {"id":3,"result":"ok"}.
          const hasOutcome = (message.result ?? message.error) instanceof Object;
          const isResponse = hasOutcome && Object.keys(message).length === 2;
          if (message.jsonrpc || isResponse) listener(message);
        } catch {}
      }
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
  return { name, disabledTools, write, onMessage, bound, stop, close };
}
