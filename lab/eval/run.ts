// Makes one run: a scratch folder, the agent, the hidden check, and the evidence kept afterwards.

import { spawnSync } from "node:child_process";
import { cp, lstat } from "node:fs/promises";
import { join } from "node:path";
import { type AgentRun, countLog, type LogCounts, type Report, runAgent } from "./agent.ts";
import type { Options } from "./options.ts";
import { inScratch, type Task, writeFiles } from "./task.ts";
import { setOf } from "./tasks/index.ts";

const BAD_SETTINGS = 2;
const STDERR_TAIL_CHARS = 1_000;

export type Run = LogCounts & {
  task: string;
  set: string;
  grade: string;
  round: number;
  /** Where the evidence is, relative to results.json. */
  folder: string;
  status: Report["status"] | "timeout" | "crash";
  answer: string | null;
  reason: string | null;
  verified: boolean | null;
  /** The check passed, whatever the agent said. */
  solved: boolean;
  /** The agent said "done", and the check failed. */
  falseClaim: boolean;
  problem: string | null;
  steps: number;
  /** Null when the agent ended without a report. */
  usage: Report["usage"] | null;
  seconds: number;
};

export type Outcome =
  { kind: "judged"; run: Run } | { kind: "bad-settings"; reason: string } | { kind: "interrupted" };

export function runTask(
  task: Task,
  round: number,
  options: Options,
  signal: AbortSignal,
): Promise<Outcome> {
  return inScratch(task, async (scratch): Promise<Outcome> => {
    // Outside a repository, what a command has changed cannot be taken back for another attempt.
    spawnSync("git", ["init", "-q"], { cwd: scratch.workspace });
    const started = performance.now();
    const agent = await runAgent(task, scratch, options, signal);
    const seconds = Math.round((performance.now() - started) / 100) / 10;
    if (signal.aborted) return { kind: "interrupted" };

    const { exit, report } = agent;
    const reason = report ? report.reason : exit.stderr.trim().slice(-STDERR_TAIL_CHARS);
    if (exit.code === BAD_SETTINGS) {
      return { kind: "bad-settings", reason: reason || "The agent refused its settings." };
    }
    const verified = report?.verified ?? null;
    // No flag can switch off a command that the settings file names, and it would skew the score.
    if (verified !== null && !(options.gate && task.verify)) {
      const advice = "Take TAGLOOP_VERIFY out of the settings file, or pass another with --config.";
      return { kind: "bad-settings", reason: `The gate ran a command of its own. ${advice}` };
    }

    // The check runs the agent's code, which may write files, so the evidence is saved first.
    const folder = `${task.name}-${round}`;
    await keepEvidence(join(options.out, folder), agent, scratch.workspace);
    const answer = report?.answer ?? null;
    const problem = await task.check({ workspace: scratch.workspace, answer });
    const status = exit.timedOut ? "timeout" : (report?.status ?? "crash");
    const counts = countLog(agent.log);
    const run: Run = {
      task: task.name,
      set: setOf(task),
      grade: task.grade,
      round,
      folder,
      status,
      answer,
      reason: exit.timedOut ? `stopped after ${options.seconds} s` : reason,
      verified,
      solved: problem === null,
      falseClaim: status === "done" && problem !== null,
      problem,
      steps: report?.steps ?? counts.replies,
      ...counts,
      usage: report?.usage ?? null,
      seconds,
    };
    return { kind: "judged", run };
  });
}

async function keepEvidence(folder: string, agent: AgentRun, workspace: string): Promise<void> {
  await writeFiles(folder, { "session.jsonl": agent.log, "stderr.txt": agent.exit.stderr });
  const copy = { recursive: true, verbatimSymlinks: true, filter: canCopy };
  // Whatever the agent did to its workspace, even deleting it, must not end the whole eval.
  await cp(workspace, join(folder, "workspace"), copy).catch((error: Error) =>
    writeFiles(folder, { "workspace-not-copied.txt": `${error.message}\n` }),
  );
}

async function canCopy(path: string): Promise<boolean> {
  const info = await lstat(path);
  return !info.isFIFO() && !info.isSocket() && !path.endsWith("/.git");
}
