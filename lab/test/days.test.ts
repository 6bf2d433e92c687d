// Runs the black-box checks. A core check runs on its own day and on day 5. The kit is the same on
// all days, so a check of the hardening runs once. With EVERY_DAY set, each runs on every later day.
import { describe, it } from "node:test";
import { CHECKS } from "../checks/index.ts";
import { DAYS } from "../harness/course.ts";
import { bundleDays } from "../harness/stage.ts";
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
});
