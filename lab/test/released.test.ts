// Learners copy days, so each day of a release must still compile and run on today's kit.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { CHECKS, EXTRA_CHECKS } from "../checks/index.ts";
import { DAYS, dayFolder, ROOT } from "../harness/course.ts";
import { bundledProgram, createStage } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";

const RELEASES = ["44e369e", "14988d2"];
// Each of these leans on something that is kept only for such copies.
const HARDENING = {
  3: ["edits LF text", "shows the nearest lines", "keeps the mode, link"],
  4: ["shows every line of a long", "loads rules from home", "/compact summarises"],
  5: ["/undo takes back a turn", "--json prints one", "--protect rejects a claim"],
};

// These need the lines of a later release: `reportTurns`, the kit's /plan, and the extras.
const OF_14988D2 = [
  "gives a true report when the program",
  "rejects a rewritten test",
  "switches read-only",
];
const folders = DAYS.map((day) => `day${day}`);

function chosen(checks, starts) {
  const found = starts.map((start) => checks.find(({ name }) => name.startsWith(start)));
  assert(found.every(Boolean), `No check starts with one of: ${starts}`);
  return [...checks.filter(({ needs }) => needs), ...found];
}

for (const release of RELEASES) {
  const stage = createStage();
  const archive = spawnSync("git", ["archive", release, ...folders], { cwd: ROOT });
  const skip = archive.status === 0 ? false : `this copy has no commit ${release}`;

  describe(`the days of ${release}`, { concurrency: 4, skip }, () => {
    spawnSync("tar", ["-x"], { cwd: stage, input: archive.stdout });

    it("type-check", () => {
      const config = { extends: join(ROOT, "tsconfig.json"), include: folders, exclude: [] };
      writeFileSync(join(stage, "tsconfig.json"), JSON.stringify(config));
      const tsc = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: stage, encoding: "utf8" });
      assert.equal(tsc.status, 0, tsc.stdout);
    });

    for (const day of DAYS) {
      it(`day ${day} passes its checks`, async () => {
        const program = await bundledProgram(dayFolder(day, stage));
        const checks = chosen(CHECKS[day], HARDENING[day] ?? []);
        if (day === 5 && release === "14988d2") {
          checks.push(...chosen(CHECKS[day], OF_14988D2).filter(({ needs }) => !needs));
          const { native, mcp, subagents, attempts } = EXTRA_CHECKS; // That release had these four.
          checks.push(...chosen([native, mcp, subagents, attempts].flat(), ["logs every attempt"]));
        }
        for (const { run } of checks) await withTrial(program, run);
      });
    }
  });
}
