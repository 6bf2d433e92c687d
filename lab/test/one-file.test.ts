// The five one-file versions: each stands alone, and is the one before it plus that day's idea.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { CHECKS } from "../checks/index.ts";
import { programOf } from "../docs/step-blocks.ts";
import { findOneFileDrift, partsOf } from "../drift/one-file.ts";
import { DAYS, oneFileOf, ROOT, scratchFolder } from "../harness/course.ts";
import { isOneFile } from "../harness/learner.ts";
import { withTrial } from "../harness/trial.ts";

describe("the one-file versions", { concurrency: 4 }, () => {
  for (const day of DAYS) {
    it(`day ${day} imports nothing of ours, and passes every core check so far`, async () => {
      assert(isOneFile(oneFileOf(day)));
      const program = await programOf(partsOf(day));
      const checks = DAYS.slice(0, day).flatMap((earlier) => CHECKS[earlier]);
      for (const { run } of checks.filter(({ needs }) => needs)) await withTrial(program, run);
    });
  }

  it("are in step", () => assert.deepEqual(findOneFileDrift(), []));

  it("are out of step when a fix is made in only one of them", (t) => {
    const root = scratchFolder();
    t.after(() => fs.rmSync(root, { recursive: true }));
    // No later day changes `ask`, and every later day changes `flags`.
    for (const old of ["Some chunks", "Accept any"]) {
      fs.cpSync(join(ROOT, "lab/from-scratch"), join(root, "lab/from-scratch"), {
        recursive: true,
      });
      const file = oneFileOf(1, root);
      fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(old, "FIXED"));
      assert.match(findOneFileDrift(root).join(), /day 2/);
    }
  });
});
