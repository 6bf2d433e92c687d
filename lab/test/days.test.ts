// Runs the black-box checks. A core check runs on its own day and on day 5. The kit is the same on
// all days, so a check of the hardening runs once. With EVERY_DAY set, each runs on every later day.
import { join } from "node:path";
import { describe, it } from "node:test";
import { CHECKS } from "../checks/index.ts";
import { DAYS, ROOT } from "../harness/course.ts";
import { bundleDays, bundledProgram, stageFolder } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();

describe("the days", { concurrency: 8 }, () => {
  for (const first of DAYS.toReversed()) {
    for (const { name, run, needs, lastDay = 5 } of CHECKS[first]) {
      const usual = new Set(needs ? [first, lastDay] : [first]);
      const days = process.env.EVERY_DAY ? DAYS.slice(first - 1, lastDay) : usual;
      for (const day of days) {
        it(`day${day} (from day ${first}) ${name}`, () => withTrial(programOf(day), run));
      }
    }
  }

  it("the worked answer passes every core check", async () => {
    const program = await bundledProgram(stageFolder(join(ROOT, "lab/from-scratch")));
    const core = DAYS.flatMap((day) => CHECKS[day]).filter(({ needs }) => needs);
    for (const { run } of core) await withTrial(program, run);
  });
});
