// Learners copy days, so each day of a release must still compile and run on today's kit.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { CHECKS } from "../checks/index.ts";
import { DAYS, dayFolder, ROOT } from "../harness/course.ts";
import { bundledProgram, createStage } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";

const RELEASE = "44e369e";
// Each of these leans on something that is kept only for such copies.
const HARDENING = {
  3: ["edits LF text", "shows the nearest lines", "keeps the mode, link"],
  4: ["shows every line of a long", "loads rules from home", "/compact summarises"],
  5: ["/undo takes back a turn", "--json prints one", "--protect rejects a claim"],
};

const stage = createStage();
const folders = DAYS.map((day) => `day${day}`);
const archive = spawnSync("git", ["archive", RELEASE, ...folders], { cwd: ROOT });
const skip = archive.status === 0 ? false : `this copy has no commit ${RELEASE}`;

describe(`the days of ${RELEASE}`, { concurrency: 4, skip }, () => {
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
      const isChosen = ({ name }) => HARDENING[day]?.some((start) => name.startsWith(start));
      const checks = CHECKS[day].filter((check) => check.needs || isChosen(check));
      assert.equal(checks.filter(isChosen).length, HARDENING[day]?.length ?? 0);
      for (const { run } of checks) await withTrial(program, run);
    });
  }
});
