// npm run check -- N AGENT [WORD] [--hard]: tells a learner, behaviour by behaviour, what works so far.
import { dirname } from "node:path";
import { styleText } from "node:util";
import type { Check } from "../checks/check.ts";
import { CHECKS, EXTRA_CHECKS } from "../checks/index.ts";
import { DAYS, EXTRAS, readDay, refuse, TSX } from "../harness/course.ts";
import { readAgent } from "../harness/learner.ts";
import { stageAgent } from "../harness/stage.ts";
import { type Trial, withTrial } from "../harness/trial.ts";

type DayCheck = Check & { heading: string; lesson: string };

const USAGE = `npm run check -- 2 my-agent.ts [WORD] [--hard]. In place of the day you can name an extra: ${EXTRAS.join(", ")}`;
const STDERR_LINES = 6;
const STDERR_LINE_CHARS = 200;

const args = process.argv.slice(2);
const hard = args.includes("--hard");
const [dayArgument, agentArgument, word] = args.filter((arg) => arg !== "--hard");
const extra = EXTRAS.find((name) => name === dayArgument);
const lastDay = extra ? 5 : readDay(dayArgument, USAGE);
const goal = extra ? `the ${extra} extra` : `day ${lastDay}`;
const entry = readAgent(agentArgument ?? refuse(`Give your file or folder too: ${USAGE}`));

process.once("SIGINT", () => process.exit(130));
const staged = stageAgent(entry);
const program = [...TSX, staged];

function checksOf(checks: Check[], heading: string, lesson: string): DayCheck[] {
  const wanted = checks.filter((check) => lastDay <= (check.lastDay ?? lastDay));
  return wanted.map((check) => ({ ...check, heading, lesson }));
}

const all = extra
  ? checksOf(EXTRA_CHECKS[extra], goal, extra)
  : DAYS.slice(0, lastDay).flatMap((day) => checksOf(CHECKS[day], `Day ${day}`, `day${day}`));

if (word) {
  const named = all.filter(({ name }) => name.includes(word));
  if (named.length === 0) refuse(`No check for ${goal} has "${word}" in its name.`);
  // Somebody who retries a core check by name does not expect the hard ones with it.
  const core = named.filter((check) => check.needs);
  if (!(await runAll(hard || core.length === 0 ? named : core))) process.exitCode = 1;
} else if (await runAll(all.filter((check) => check.needs))) {
  if (hard) {
    console.log(
      "\nThese checks cover edge cases. Some of them expect the exact words of the kit's messages.",
    );
    await runAll(all.filter((check) => !check.needs));
  }
  console.log(styleText("green", `\nYour agent does all that ${goal} needs.`));
} else {
  process.exitCode = 1;
}

async function runAll(checks: DayCheck[]): Promise<boolean> {
  let passed = 0;
  for (const [i, check] of checks.entries()) {
    if (check.heading !== checks[i - 1]?.heading) console.log(styleText("bold", check.heading));
    const failure = await withTrial(program, (trial) => attempt(check, trial));
    const mark = failure ? styleText("red", "not yet") : styleText("green", "ok     ");
    console.log(`  ${mark}  ${check.name}`);
    if (failure) console.log(failure.replace(/^/gm, " ".repeat(11)));
    else passed++;
  }
  console.log(`${passed} of ${checks.length}`);
  return passed === checks.length;
}

// Gives what to tell the learner, or nothing if the check passes.
async function attempt(check: DayCheck, trial: Trial): Promise<string> {
  const { run, needs, section, lesson, isNew } = check;
  try {
    await run(trial);
    return "";
  } catch (error) {
    // A check throws a TypeError when it looks at a request that never came.
    const [complaint] = (error as Error).message.split("\n");
    const lines = [
      error instanceof TypeError ? "Expected the agent to send another request." : complaint,
    ];
    if (isNew) lines.push("This check is new: an agent that passed before may not do this yet.");
    if (needs) lines.push(`It needs: ${needs}`);
    lines.push(needs ? `See ${section} in docs/${lesson}.md.` : "See docs/kit.md.");
    return [...lines, ...lastOfStderr(trial)].join("\n");
  }
}

function lastOfStderr(trial: Trial): string[] {
  const lines = trial
    .stderr()
    .replaceAll(staged, entry)
    .replaceAll(dirname(staged), dirname(entry))
    .split("\n");
  const telling = lines.filter((line) => line.trim() && !/^\s+at /.test(line));
  return telling
    .slice(-STDERR_LINES)
    .map((line) => styleText("dim", `stderr: ${line.slice(0, STDERR_LINE_CHARS)}`));
}
