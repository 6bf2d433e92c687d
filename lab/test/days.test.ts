// Runs each day's black-box checks on that day and on every later one.
import { describe, it } from "node:test";
import { CHECKS } from "../checks/index.ts";
import { DAYS, dayFolder } from "../course.ts";
import { compiledDays, compiledProgram } from "../stage.ts";
import { withTrial } from "../trial.ts";

const stage = compiledDays();

describe("the days", { concurrency: 8 }, () => {
  for (const day of DAYS.toReversed()) {
    const program = compiledProgram(dayFolder(day, stage));
    for (const from of DAYS.slice(0, day)) {
      for (const { name, run, lastDay = 5 } of CHECKS[from]) {
        if (day <= lastDay)
          it(`day${day} (from day ${from}) ${name}`, () => withTrial(program, run));
      }
    }
  }
});
