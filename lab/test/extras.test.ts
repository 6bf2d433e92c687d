// Runs each extra's checks on day 5, and sees that its idea is in its own file.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { EXTRA_CHECKS } from "../checks/index.ts";
import { alteredDay, bundleDays } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();

// With each of these changes, the named core check must fail, and with this complaint. A program
// that crashed would fail in another way.
// biome-ignore format: the table has one row a line.
const IDEAS = {
  native: { change: ["tool_call_id: unanswered.shift(), ", ""], fails: "pairs each call", complaint: /result's id to be "x1", and got nothing/ },
  mcp: { change: ["protocol.withTypes(args, schema)", "args"], fails: "calls a tool", complaint: /There is no ticket/ },
  subagents: { change: ['"--read-only",', '"--yes",'], fails: "lets a subagent", complaint: /Expected "status="error"" in .*Created a/ },
  attempts: { change: ["= await rollBack(parts);", '= "";'], fails: "rolls back a failed", complaint: /and got \[3,3,"WRONG",true\]/ },
  rewrite: { change: ["matches.length === 1", "true"], fails: "refuses unless", complaint: /and got \[0,/ },
  images: { change: ["Math.min(MAX_TOKENS,", "Math.max(70_000,"], fails: "counts an image", complaint: /asked for a summary to be false/ },
  notes: { change: ["workspace.lend(folder.path);", ""], fails: "lists the notes", complaint: /outside the workspace/ },
};

describe("the extras", { concurrency: 4 }, () => {
  for (const [extra, checks] of Object.entries(EXTRA_CHECKS)) {
    for (const { name, run } of checks) it(`${extra} ${name}`, () => withTrial(programOf(5), run));

    it(`${extra} fails a core check once its idea is broken`, async () => {
      const { change, fails, complaint } = IDEAS[extra];
      const program = await alteredDay(5, [`../extras/${extra}.ts`, ...change]);
      const { run } = checks.find(({ name, needs }) => needs && name.startsWith(fails));
      await assert.rejects(withTrial(program, run), complaint);
    });
  }
});
