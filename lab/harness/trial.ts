// Runs a day as a black box: a real process, in a scratch folder, against a scripted endpoint.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { bareEnvironment, scratchFolder, writeFiles } from "./course.ts";
import { type Endpoint, type Script, serve } from "./scripted.ts";
import { final } from "./tags.ts";

export type Options = {
  env?: Record<string, string | undefined>;
  input?: string; // all of stdin
  terminal?: boolean; // the program is told that its pipes are a terminal
  preload?: string; // JavaScript to run first
  wrapper?: string[]; // a command to start it with
};
export type Trial = ReturnType<typeof createTrial>;
export type Run = Awaited<ReturnType<Trial["start"]>>;

export const TASK = "Do the task.";
const COMMITTER = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
export const HUNG_MS = 60_000; // A program counts as hung after this long with no output.
const AT_PROMPT = /> .\[[37]G$/; // readline writes "> " or "plan> ", and moves to the next column.
const AS_TERMINAL = "process.stdin.isTTY = process.stdout.isTTY = process.stderr.isTTY = true;";

export async function withTrial<T>(program: string[], use: (trial: Trial) => Promise<T>) {
  const trial = createTrial(program);
  try {
    return await use(trial);
  } finally {
    trial.end();
  }
}

// `program` is Node's arguments for the day.
function createTrial(program: string[]) {
  const home = scratchFolder();
  const cwd = join(home, "work");
  fs.mkdirSync(cwd);
  const endpoints: Endpoint[] = [];
  const children: ChildProcess[] = [];
  const path = (name: string) => resolve(cwd, name);

  async function listen(script: Script): Promise<Endpoint> {
    const endpoint = await serve(script);
    endpoints.push(endpoint);
    return endpoint;
  }

  async function start(script: Script | Endpoint, flags: string[] = [], options: Options = {}) {
    const { url, requests } = "url" in script ? script : await listen(script);
    const preload = `${options.terminal ? AS_TERMINAL : ""}${options.preload ?? ""}`;
    const first = preload
      ? ["--import", `data:text/javascript,${encodeURIComponent(preload)}`]
      : [];
    const [command, ...args] = [...(options.wrapper ?? []), process.execPath, ...first, ...program];
    const settings = { HOME: home, OPENAI_BASE_URL: url, OPENAI_MODEL: "scripted-model" };
    const env = { ...bareEnvironment(), TERM: "xterm", NO_COLOR: "", ...settings, ...options.env };
    const child = spawn(command, [...args, ...flags], { cwd, env });
    children.push(child);
    const watchdog = setTimeout(() => child.kill("SIGKILL"), HUNG_MS);
    const closed = once(child, "close").then(([code]) => {
      clearTimeout(watchdog);
      run.code = code ?? -1;
    });
    let entered = 0;
    const run = {
      child,
      requests,
      stdout: "",
      stderr: "",
      screen: "", // Both, in the order in which they came.
      code: undefined as number | undefined,
      closed,
      // The last message of a request: what the program told the model.
      told: (index: number) => requests.at(index)?.messages.at(-1)?.content ?? "(no such request)",
      type: (text: string) => child.stdin.write(text),
      // At a terminal: waits for an empty prompt, and sends the line.
      async enter(line: string): Promise<void> {
        await run.until(() => run.stderr.length > entered && AT_PROMPT.test(run.stderr));
        entered = run.stderr.length;
        run.type(`${line}\r`);
      },
      async until(sign: RegExp | (() => unknown)): Promise<void> {
        const seen = () => (sign instanceof RegExp ? sign.test(run.stdout + run.stderr) : sign());
        while (!seen() && run.code === undefined) await sleep(5);
        if (!seen()) throw new Error(`The program ended before ${sign}`);
      },
    };
    child.stdin.on("error", () => {}); // it may exit without reading
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        run[name] += text;
        run.screen += text;
        watchdog.refresh();
      });
    }
    trial.stderr = () => run.stderr;
    return run;
  }

  async function run(script: Script | Endpoint, flags: string[] = [], options: Options = {}) {
    const running = await start(script, flags, options);
    running.child.stdin.end(options.input);
    await running.closed;
    return running;
  }

  const trial = {
    home,
    cwd,
    path,
    listen,
    start,
    run,
    stderr: (): string => "", // of the latest run
    // One turn under -p.
    print: (script: Script | Endpoint, flags: string[] = [], options?: Options) =>
      run(script, ["-p", TASK, ...flags], options),
    // Lines piped into the REPL.
    chat: (script: Script, lines: string[], flags: string[] = []) =>
      run(script, flags, { input: `${lines.join("\n")}\n` }),
    // Sends each reply as one step, and gives back what the program answered to each.
    async act(replies: string[], flags = ["--yes"], options?: Options): Promise<string[]> {
      const { told } = await run([...replies, final("Done.")], ["-p", TASK, ...flags], options);
      return replies.map((_, i) => told(i + 1));
    },
    write: (files: Record<string, string | Buffer>) => writeFiles(cwd, files),
    git(...args: string[]): string {
      const env = { ...bareEnvironment(), HOME: home };
      return execFileSync("git", [...COMMITTER, ...args], {
        cwd,
        env,
        encoding: "utf8",
        stdio: "pipe",
      });
    },
    // Makes the workspace a repository, with all that is in it committed.
    commit(): void {
      trial.git("init", "-q");
      trial.git("add", "-A");
      trial.git("commit", "-qm", "Start");
    },
    read: (name: string, encoding: BufferEncoding = "utf8") =>
      fs.readFileSync(path(name), encoding),
    exists: (name: string) => fs.existsSync(path(name)),
    end(): void {
      for (const child of children) child.kill("SIGKILL");
      for (const endpoint of endpoints) endpoint.close();
      fs.rmSync(home, { recursive: true, force: true });
    },
  };
  return trial;
}
