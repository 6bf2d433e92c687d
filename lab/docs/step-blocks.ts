// The blocks of a lesson's "Build it" section: each step's code, and what the learner sees after it.
import { join } from "node:path";
import { CHECKS } from "../checks/index.ts";
import { diffTexts } from "../drift/compare.ts";
import { afterStep, type Parts, textOf } from "../drift/one-file.ts";
import { STEPS } from "../drift/steps.ts";
import { scratchFolder, writeFiles } from "../harness/course.ts";
import { bundledProgram, removeAtExit } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";
import { fence } from "./markdown.ts";

const REPLIES = ["Hi there!", "You are Mei."]; // Day 1's lesson asks the learner to type these.

// New paragraphs are printed whole. A changed paragraph is printed as a diff.
export function stepBlock(day: string, step: string): string {
  const before = afterStep(Number(day), Number(step) - 1);
  const added: string[] = [];
  const changed: string[] = [];
  for (const [name, text] of afterStep(Number(day), Number(step))) {
    const old = before.get(name);
    if (old === undefined) added.push(text);
    else if (old !== text) changed.push(changeIn(old, text));
  }
  const fences = [];
  if (added.length > 0) fences.push(fence('ts title="my-agent.ts"', added.join("\n\n")));
  if (changed.length > 0) fences.push(fence('diff title="my-agent.ts"', changed.join("\n\n")));
  return fences.join("\n\n");
}

// The diff starts with the paragraph's first line, so that the learner can find the place.
function changeIn(old: string, fresh: string): string {
  const [start, ...lines] = diffTexts(`${old}\n`, `${fresh}\n`, 1);
  const firstLine = Number(/^@@ -(\d+)/.exec(start)?.[1]);
  const heading = old.split("\n").find((line) => !line.startsWith("//"));
  const skipped = old.split("\n").slice(0, firstLine - 1);
  const lead = heading && skipped.includes(heading) ? [` ${heading}`] : [];
  if (lead.length > 0 && skipped.at(-1) !== heading) lead.push("   ...");
  return [...lead, ...lines.map((line) => (line.startsWith("@@") ? "   ..." : line))].join("\n");
}

// This really runs the file as it stands after the step.
export async function tryBlock(dayWord: string, stepWord: string): Promise<string> {
  const [day, step] = [Number(dayWord), Number(stepWord)];
  const { check, line = "" } = STEPS[day][step - 1];
  const parts = afterStep(day, step);
  if (check !== undefined) {
    const program = await programOf(parts);
    const checks = CHECKS[day].filter(({ needs, name }) => needs && name.includes(check));
    for (const { run } of checks) await withTrial(program, run);
    const word = check && ` "${check}"`;
    const results = checks.map(({ name }) => `  ok       ${name}`);
    return fence("text", [`$ npm run check -- ${day} my-agent.ts${word}`, ...results].join("\n"));
  }

  // The learner puts the line at the end of the file, in place of `await main();` if that is there.
  parts.set("await", parts.get("await")?.replace("await main();", line) ?? line);
  const { stdout, code } = await withTrial(await programOf(parts), (trial) => trial.run(REPLIES));
  if (code !== 0) throw new Error(`Day ${day} does not run after step ${step}.`);
  const command = day === 1 ? "npm run play -- 1 my-agent.ts" : "npx tsx my-agent.ts";
  return `${fence("ts", line)}\n\n${fence("text", `$ ${command}\n${stdout.trim()}`)}`;
}

export function programOf(parts: Parts): Promise<string[]> {
  const folder = removeAtExit(scratchFolder());
  writeFiles(folder, { "package.json": '{"type":"module"}', "agent/index.ts": textOf(parts) });
  return bundledProgram(join(folder, "agent"));
}
