// Runs each extra's checks on day 5, and sees that its idea is in its own file.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { EXTRA_CHECKS } from "../checks/index.ts";
import { alteredDay, bundleDays } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();

// Without each of these, a core check must fail.
const IDEAS = {
  native: ["tool_call_id: unanswered.shift(), ", ""],
  mcp: ["protocol.withTypes(args, schema)", "args"],
  subagents: ['"--read-only",', '"--yes",'],
  attempts: ["goBack(parts);", '"";'],
};

describe("the extras", { concurrency: 4 }, () => {
  for (const [extra, checks] of Object.entries(EXTRA_CHECKS)) {
    for (const { name, run } of checks) it(`${extra} ${name}`, () => withTrial(programOf(5), run));

    it(`${extra} fails a core check once its idea is broken`, async () => {
      const program = await alteredDay(5, [`../extras/${extra}.ts`, ...IDEAS[extra]]);
      const runs = checks.filter(({ needs }) => needs).map(({ run }) => withTrial(program, run));
      assert((await Promise.allSettled(runs)).some(({ status }) => status === "rejected"));
    });
  }
});
