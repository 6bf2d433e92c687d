// The blocks of a lesson's "Build it" section: each step's code, and what the learner sees after it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { CHECKS } from "../checks/index.ts";
import { diffTexts } from "../drift/compare.ts";
import { afterStep, type Parts, textOf } from "../drift/one-file.ts";
import { STEPS } from "../drift/steps.ts";
import { compile } from "../harness/compile.ts";
import { bareEnvironment, ROOT, scratchFolder, writeFiles } from "../harness/course.ts";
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
  const session = day === 1 ? await throughPlay(parts) : await withoutModel(parts);
  return `${fence("ts", line)}\n\n${fence("text", session)}`;
}

// This gives the end of the output of `play`, where it shows what the learner's program printed.
async function throughPlay(parts: Parts): Promise<string> {
  const play = await compile([join(ROOT, "lab/commands/play.ts")]);
  const agent = join(writeAgent(parts), "index.ts");
  const input = REPLIES.map((reply) => `${reply}\n.\n`).join("");
  const options = { input, env: bareEnvironment(), encoding: "utf8" } as const;
  const output = execFileSync(process.execPath, [...play, "1", agent], options);
  const ending = output.slice(output.lastIndexOf("The user sees:"));
  return `$ npm run play -- 1 my-agent.ts\n${ending.trim()}`;
}

async function withoutModel(parts: Parts): Promise<string> {
  const { stdout, stderr, code } = await withTrial(await programOf(parts), (t) => t.run([]));
  if (code !== 0) throw new Error(`The one-file version does not run: ${stderr}`);
  return `$ npx tsx my-agent.ts\n${stdout.trim()}`;
}

export function programOf(parts: Parts): Promise<string[]> {
  return bundledProgram(writeAgent(parts));
}

function writeAgent(parts: Parts): string {
  const folder = removeAtExit(scratchFolder());
  writeFiles(folder, { "package.json": '{"type":"module"}', "agent/index.ts": textOf(parts) });
  return join(folder, "agent");
}
