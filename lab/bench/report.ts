// Judges figures against their targets, and writes them out as a Markdown table.
import { availableParallelism, cpus } from "node:os";
import type { Pi } from "./contenders.ts";

export type Verdict = { target?: string; result: string };
export type Line = Verdict & { measure: string; tagloop?: string; beside?: string };

const COLUMNS = ["Row", "Measure", "tagloop", "Beside", "Target", "Result"];

// A figure is NaN when pi was not there to give it.
export function show(figure: number, unit: string): string {
  if (Number.isNaN(figure)) return "not run";
  const maximumFractionDigits = figure < 10 ? 2 : 0;
  return `${figure.toLocaleString("en", { maximumFractionDigits })} ${unit}`;
}

export function judge(target: string, met: boolean): Verdict {
  return { target, result: met ? "met" : "missed" };
}

export function judgeRatio(ours: number, other: number, limit: number): Verdict {
  const target = `≤ ${Number(limit.toFixed(3))} ×`;
  if (Number.isNaN(other)) return { target, result: "needs --pi" };
  // A difference of two times can come out below zero, which must not pass for fast.
  if (ours <= 0 || other <= 0) return { target, result: "lost in noise: raise --runs" };
  const { result } = judge(target, ours <= other * limit);
  return { target, result: `${result} (${(ours / other).toFixed(2)} ×)` };
}

export function formatHeading(runs: number, pi?: Pi): string {
  const machine = `${cpus()[0]?.model.trim() ?? "unknown CPU"}, ${availableParallelism()} cores`;
  const peer = pi ? `pi ${pi.version}` : "no pi";
  const method = `medians of ${runs} ${runs === 1 ? "run" : "runs"}`;
  return `Node ${process.version} on ${process.platform}; ${machine}; ${peer}; ${method}.`;
}

export function formatTable(lines: [string, Line][]): string {
  const body = lines.map(([row, { measure, tagloop, beside, target, result }]) =>
    [row, measure, tagloop, beside, target, result].map((cell) => cell ?? ""),
  );
  const widths = COLUMNS.map((_, i) => Math.max(...[COLUMNS, ...body].map((row) => row[i].length)));
  const rule = widths.map((width) => "-".repeat(width));
  return [COLUMNS, rule, ...body]
    .map((row) => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`)
    .join("\n");
}
