// Records each demo for the step-through, by running `npm run demo` on tapped copies of the days.
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../../lab/harness/compile.ts";
import { bareEnvironment, DAYS, dayFolder, EXTRAS, ROOT } from "../../../lab/harness/course.ts";
import { bundledProgram, copyFolder, createStage } from "../../../lab/harness/stage.ts";
import type { Demo } from "../data.ts";
import { SITE } from "../paths.ts";
import { excerptsOf } from "./excerpts.ts";
import { marksFor } from "./marks.ts";
import { readSteps } from "./steps.ts";
import type { Entry } from "./tap.ts";

// A demo runs in a temporary home folder such as /tmp/tagloop-a1B2c3. The website shows it as ~.
const SCRATCH_HOME = /\/[\w./-]*tagloop-[a-zA-Z0-9]{6}\b/g;

export async function recordDemos(): Promise<Record<string, string>> {
  const stage = createStage();
  const trace = join(stage, "trace.jsonl");
  for (const day of DAYS) await bundleWithTap(day, stage, trace);
  const [demoCommand] = await compile([join(ROOT, "lab/commands/demo.ts")]);
  const env = { ...bareEnvironment(), BUNDLED_DAYS: stage }; // The demo then runs our copies.

  const files: Record<string, string> = {};
  for (const name of [...DAYS.map(String), ...EXTRAS]) {
    writeFileSync(trace, "");
    const run = spawnSync(process.execPath, [demoCommand, name], { env, encoding: "utf8" });
    if (run.status !== 0) throw new Error(`Demo ${name} failed:\n${run.stdout}${run.stderr}`);
    const lines = readFileSync(trace, "utf8").replace(SCRATCH_HOME, "~").trimEnd().split("\n");
    const entries: Entry[] = lines.map((line) => JSON.parse(line));
    files[`demos/${name}.json`] = JSON.stringify(toDemo(name, entries));
  }
  return files;
}

async function bundleWithTap(day: number, stage: string, trace: string): Promise<void> {
  const copy = dayFolder(day, stage);
  copyFolder(dayFolder(day), copy);
  appendFileSync(
    join(copy, "setup.ts"),
    `import { tap } from ${JSON.stringify(join(SITE, "record/tap.ts"))};
    tap(terminal, settings, ${JSON.stringify(trace)});`,
  );
  await bundledProgram(copy);
}

function toDemo(name: string, entries: Entry[]): Demo {
  const extra = EXTRAS.includes(name) ? name : undefined;
  const day = extra ? 5 : Number(name);
  const { runs, steps } = readSteps(entries, `day${day}/index.ts`);
  const codeOfEachStep = steps.map((step) =>
    JSON.stringify(excerptsOf(marksFor(step, day, extra))),
  );
  const distinctCode = [...new Set(codeOfEachStep)];
  return {
    runs,
    steps: steps.map((step, i) => ({ ...step, code: distinctCode.indexOf(codeOfEachStep[i]) })),
    code: distinctCode.map((json) => JSON.parse(json)),
  };
}
