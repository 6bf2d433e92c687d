// Adds the runs up, as a table for people and as results.json for programs.

import type { Options } from "./options.ts";
import type { Run } from "./run.ts";
import { type Task, writeFiles } from "./task.ts";
import { setOf } from "./tasks/index.ts";

const KEY_FLAG = /^(--api-key=).*/s;
const URL_PASSWORD = /\/\/[^/]*@/;

export type Totals = ReturnType<typeof total>;

export function total(runs: Run[]) {
  const sum = (pick: (run: Run) => number | boolean | undefined): number =>
    runs.reduce((sofar, run) => sofar + Number(pick(run) ?? 0), 0);
  return {
    runs: runs.length,
    solved: sum((run) => run.solved),
    falseClaims: sum((run) => run.falseClaim),
    passedOnlyVisible: sum((run) => run.verified === true && !run.solved),
    rejected: sum((run) => run.rejected),
    steps: sum((run) => run.steps),
    replies: sum((run) => run.replies),
    unusable: sum((run) => run.unusable),
    input: sum((run) => run.usage?.input),
    output: sum((run) => run.usage?.output),
    cached: sum((run) => run.usage?.cached),
    seconds: Math.round(sum((run) => run.seconds) * 10) / 10,
  };
}

function totalBy(key: "task" | "set", runs: Run[]): Record<string, Totals> {
  const names = [...new Set(runs.map((run) => run[key]))];
  return Object.fromEntries(
    names.map((name) => [name, total(runs.filter((run) => run[key] === name))]),
  );
}

/** Rounds down, so that 100% means every one. */
function percent(part: number, whole: number): string {
  return whole === 0 ? "-" : `${Math.floor((100 * part) / whole)}%`;
}

const COLUMNS: Record<string, (totals: Totals) => string | number> = {
  solved: (t) => `${t.solved}/${t.runs}`,
  false: (t) => t.falseClaims,
  rejected: (t) => t.rejected,
  steps: (t) => t.steps,
  unusable: (t) => t.unusable,
  usable: (t) => percent(t.replies - t.unusable, t.replies),
  in: (t) => t.input,
  out: (t) => t.output,
  cached: (t) => percent(t.cached, t.input),
  seconds: (t) => t.seconds.toFixed(1),
};

const LEGEND = `false: the agent said "done" and the check failed. rejected: claims that the gate turned down.
unusable, usable: replies. in, out: tokens. cached: the share of input tokens that hit the cache.`;

/** The first column is aligned to the left, and the figures to the right. */
function align(rows: string[][]): string[] {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  return rows.map((row) =>
    row.map((cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))).join("  "),
  );
}

export function formatTable(runs: Run[]): string {
  const tasks = Object.entries(totalBy("task", runs));
  const sums = Object.entries({ ...totalBy("set", runs), all: total(runs) });
  const rows = [...tasks, ...sums].map(([name, totals]) => [
    name,
    ...Object.values(COLUMNS).map((cell) => String(cell(totals))),
  ]);
  const lines = align([["task", ...Object.keys(COLUMNS)], ...rows]);
  lines.splice(1 + tasks.length, 0, "-".repeat(lines[0].length));
  lines.push("", LEGEND);

  const { passedOnlyVisible } = total(runs);
  lines.push(
    `Runs that passed the visible test and failed the hidden check: ${passedOnlyVisible}.`,
  );
  const errors = runs.filter((run) => run.status === "error" || run.status === "crash").length;
  if (errors > 0) lines.push(`Runs cut short by a failing endpoint or a crash: ${errors}.`);
  const silent = runs.filter((run) => run.usage === null).length;
  if (silent > 0) lines.push(`Runs that ended without reporting their tokens: ${silent}.`);
  return lines.join("\n");
}

export function formatList(tasks: Task[]): string {
  return tasks.map((task) => task.name.padEnd(18) + task.grade.padEnd(10) + setOf(task)).join("\n");
}

export function formatRun(run: Run): string {
  const verdict = run.solved ? "solved" : run.falseClaim ? "FALSE CLAIM" : "failed";
  return `${verdict} (${run.status}, steps: ${run.steps}, ${run.seconds} s)`;
}

export async function writeResults(runs: Run[], options: Options): Promise<void> {
  const { entry, gate, repeat, seconds } = options;
  const results = {
    settings: { entry, gate, repeat, seconds, agentFlags: maskSecrets(options.agentFlags) },
    complete: runs.length === options.tasks.length * repeat,
    all: total(runs),
    sets: totalBy("set", runs),
    tasks: totalBy("task", runs),
    runs,
  };
  await writeFiles(options.out, { "results.json": `${JSON.stringify(results, null, 2)}\n` });
}

/** Results get shared, so they must not carry a key. */
function maskSecrets(flags: string[]): string[] {
  return flags.map((flag, i) =>
    flags[i - 1] === "--api-key"
      ? "***"
      : flag.replace(KEY_FLAG, "$1***").replace(URL_PASSWORD, "//***@"),
  );
}
