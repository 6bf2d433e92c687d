// npm run check -- N DIR [WORD]: tells a learner, behaviour by behaviour, what works so far.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { styleText } from "node:util";
import type { Check } from "./checks/check.ts";
import { CHECKS } from "./checks/index.ts";
import { CALLER, readDay, refuse, TSX } from "./course.ts";
import { copyFolder, emptyStage } from "./stage.ts";
import { withTrial } from "./trial.ts";

const USAGE = "npm run check -- 2 my-day2";
const STDERR_LINES = 6;

const day = readDay(process.argv[2], USAGE);
const given = resolve(CALLER, process.argv[3] ?? refuse(`Give your folder too: ${USAGE}`));
const folder = basename(given) === "index.ts" ? dirname(given) : given;
if (!existsSync(join(folder, "index.ts"))) refuse(`There is no index.ts in ${folder}.`);

const stage = emptyStage();
process.once("SIGINT", () => process.exit(130));
copyFolder(folder, join(stage, "yours"));
const program = [...TSX, join(stage, "yours/index.ts")];

const word = process.argv[4];
const core = CHECKS[day].filter((check) => check.needs);
const hardening = CHECKS[day].filter((check) => !check.needs);
if (word) {
  const named = CHECKS[day].filter(({ name }) => name.includes(word));
  if (named.length === 0) refuse(`None of day ${day}'s checks has "${word}" in its name.`);
  if (!(await runAll("Checks", named))) process.exitCode = 1;
} else if (await runAll("Core", core)) {
  console.log(
    `\nDay ${day}'s core works. The rest is optional: it is what real use runs into,\nand some of it looks for this course's own wording.\n`,
  );
  await runAll("Hardening", hardening);
} else {
  console.log("\nThe hardening checks run once the core passes.");
  process.exitCode = 1;
}

async function runAll(title: string, checks: Check[]): Promise<boolean> {
  console.log(styleText("bold", title));
  let passed = 0;
  for (const check of checks) {
    const failure = await attempt(check);
    console.log(
      `${failure ? styleText("red", "  not yet") : styleText("green", "  ok     ")}  ${check.name}`,
    );
    if (failure) console.log(failure.replace(/^/gm, " ".repeat(11)));
    else passed++;
  }
  console.log(`${title}: ${passed} of ${checks.length}`);
  return passed === checks.length;
}

async function attempt({ run, needs, section }: Check): Promise<string> {
  const lines: string[] = [];
  await withTrial(program, (trial) =>
    run(trial).catch((error: Error) => {
      // A TypeError here means that the check looked for a request that never came.
      const never = error instanceof TypeError && /undefined/.test(error.message);
      lines.push(
        never ? "Expected the program to send another request." : error.message.split("\n")[0],
      );
      if (needs) lines.push(`It needs: ${needs}`);
      lines.push(`See "${section}" in docs/day${day}.md.`);
      const stderr = trial.stderr().replaceAll(join(stage, "yours"), folder).split("\n");
      const last = stderr
        .filter((line) => line.trim() && !/^\s+at /.test(line))
        .slice(-STDERR_LINES);
      lines.push(...last.map((line) => styleText("dim", `stderr: ${line.slice(0, 200)}`)));
    }),
  );
  return lines.join("\n");
}
