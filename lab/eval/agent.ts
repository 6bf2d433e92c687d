// Starts the agent on one task, and reads back its report and its log.

import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Exit, runNode } from "./child.ts";
import type { Options } from "./options.ts";
import type { Scratch, Task } from "./task.ts";

/** These would show the agent's shell the way to the checkout, where the checks are. */
const CHECKOUT_VARIABLE = /^(npm_.*|INIT_CWD|PWD|OLDPWD)$/;

/** The part of `--json` that the eval reads. */
export type Report = {
  status: "done" | "unfinished" | "error";
  answer: string | null;
  reason: string | null;
  verified: boolean | null;
  steps: number;
  usage: { input: number; output: number; cached: number };
};

export type LogCounts = { replies: number; unusable: number; rejected: number };

export type AgentRun = { exit: Exit; report: Report | null; log: string };

export async function runAgent(
  task: Task,
  { workspace, home }: Scratch,
  options: Options,
  signal: AbortSignal,
): Promise<AgentRun> {
  const args = ["--import", import.meta.resolve("tsx"), options.entry, "-p", task.prompt];
  args.push("--json", "--yes", "--cwd", workspace);
  if (options.gate && task.verify) args.push("--verify", task.verify);
  args.push(...options.agentFlags);

  const inherited = Object.entries(process.env).filter(([name]) => !CHECKOUT_VARIABLE.test(name));
  // The person's own TAGLOOP_VERIFY is meant for their project, never for a task.
  const env = { ...Object.fromEntries(inherited), TAGLOOP_HOME: home, TAGLOOP_VERIFY: undefined };
  const { seconds } = options;
  const exit = await runNode(args, { cwd: dirname(workspace), env, seconds, signal });
  const report = parseObject(exit.stdout);
  return { exit, report: report?.status ? (report as Report) : null, log: await readLog(home) };
}

/** A killed agent never names its session, but the home is new, so any log in it is this run's. */
async function readLog(home: string): Promise<string> {
  const folder = join(home, "sessions");
  const names = await readdir(folder).catch(() => []);
  const name = names.find((candidate) => candidate.endsWith(".jsonl"));
  return name ? readFile(join(folder, name), "utf8") : "";
}

export function countLog(log: string): LogCounts {
  const records = log.split("\n").map(parseObject);
  const ofType = (type: string) => records.filter((record) => record?.type === type);
  return {
    replies: ofType("reply").length,
    unusable: ofType("unusable").length,
    rejected: ofType("verdict").filter((verdict) => verdict?.accepted === false).length,
  };
}

/** Null for what a crash leaves behind: no report, or a torn line. */
function parseObject(json: string): Record<string, unknown> | null {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}
