// Applies each worked solution to its day, type-checks it, and runs it as a black box.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { ERROR, has, same } from "../checks/check.ts";
import { CHECKS } from "../checks/index.ts";
import { dayFolder, ROOT } from "../harness/course.ts";
import { bundledProgram, copyFolder, createStage } from "../harness/stage.ts";
import { action, jsonAction } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

const FOLDER = join(ROOT, "lab/exercises");

const SOLUTIONS = {
  // This keeps day 2's core checks from demanding more than its lesson states.
  "1-plain-loop": Object.fromEntries(
    CHECKS[2].filter(({ needs }) => needs).map(({ name, run }) => [name, run]),
  ),

  "1-system": {
    async "the flag outranks the variable, and both replace the prompt"(trial) {
      const system = async (flags, env) =>
        (await trial.print(["Hi."], flags, { env })).requests[0].messages[0].content;
      const env = { TAGLOOP_SYSTEM: "Be a poet." };
      same("the prompt", await system(["--system", "Be a pirate."], env), "Be a pirate.");
      same("the prompt", await system([], env), "Be a poet.");
      has(await system([], {}), /\w/);
    },
  },

  "2-calculator": {
    async "calculates, and explains what it cannot"(trial) {
      const cases = [
        [1234, "*", 5678, "\n7006652\n"],
        [0.1, "+", 0.2, "\n0.3\n"],
        ["-3", "-", "4", "\n-7\n"],
        [1, "/", 8, "\n0.125\n"],
        [1, "/", 0, ERROR, "Division by zero"],
        ["process.exit(9)", "+", 1, ERROR, "not a number"],
        [1, "+", "", ERROR, "not a number"],
        [1, "constructor", 2, ERROR, "+ - * /"],
        [1e308, "*", 10, ERROR, "too large"],
      ];
      const replies = cases.map(([a, operator, b]) => jsonAction("calculate", { a, operator, b }));
      const told = await trial.act(replies, []);
      for (const [i, row] of cases.entries()) has(told[i], ...row.slice(3));
    },
  },

  "3-move-file": {
    async "moves a file, judges both paths, and never overwrites"(trial) {
      trial.write({ a: "A", b: "B", c: "C", ".env": "SECRET", "keys/.env": "SECRET" });
      fs.chmodSync(trial.path("a"), 0o755);
      fs.symlinkSync(trial.home, trial.path("out"));
      fs.symlinkSync("b", trial.path("link"));
      const cases = [
        ["a", "new/a", "Moved"],
        ["b", "c", ERROR, "c exists"],
        [".env", "x", ERROR, "secrets"],
        ["b", ".git/b", ERROR, "inside .git"],
        ["b", "out/b", ERROR, "outside the workspace"],
        ["keys", "x", ERROR, "plain file"],
        ["link", "x", ERROR, "plain file"],
        ["missing", "x", ERROR, "no such file"],
      ];
      const told = await trial.act(cases.map(([from, to]) => action("move_file", { from, to })));
      for (const [i, row] of cases.entries()) has(told[i], ...row.slice(2));
      const texts = ["new/a", "b", "c", ".env"].map((name) => trial.read(name));
      same("the files", texts, ["A", "B", "C", "SECRET"]);
      same("the mode", fs.statSync(trial.path("new/a")).mode & 0o777, 0o755);
      same("what should not exist", ["a", "x", ".git", "../b"].filter(trial.exists), []);

      has((await trial.act([action("move_file", { from: "b", to: "x" })], []))[0], "approval");
      assert(trial.exists("b"));
    },
  },
};

const stage = createStage();
const patched = new Map();
for (const name of Object.keys(SOLUTIONS)) {
  copyFolder(dayFolder(Number(name[0])), join(stage, name));
  const args = ["-p1", "--fuzz=0", "--force", "-i", join(FOLDER, `${name}.patch`)];
  patched.set(name, spawnSync("patch", args, { cwd: join(stage, name), encoding: "utf8" }));
}
const config = {
  extends: join(ROOT, "tsconfig.json"),
  include: Object.keys(SOLUTIONS),
  exclude: [],
};
fs.writeFileSync(join(stage, "tsconfig.json"), JSON.stringify(config));
const typeCheck = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: stage, encoding: "utf8" });

// A solution is bundled once, since a second bundle would overwrite one that a test is running.
const programs = new Map();
function programOf(name) {
  if (!programs.has(name)) programs.set(name, bundledProgram(join(stage, name)));
  return programs.get(name);
}

function succeeded({ status, error, stdout, stderr }) {
  assert.equal(status, 0, error?.message ?? stdout + stderr);
}

describe("the exercises", { concurrency: 4 }, () => {
  it("every patch has a test", () => {
    const files = fs.readdirSync(FOLDER).filter((name) => name.endsWith(".patch"));
    const tested = Object.keys(SOLUTIONS).map((name) => `${name}.patch`);
    same("the patches", files.sort(), tested.sort());
  });
  it("every solution type-checks", () => succeeded(typeCheck));
  for (const [name, tests] of Object.entries(SOLUTIONS)) {
    it(`${name} applies without fuzz`, () => succeeded(patched.get(name)));
    for (const [title, run] of Object.entries(tests)) {
      it(`${name}: ${title}`, async () => withTrial(await programOf(name), run));
    }
  }
});
