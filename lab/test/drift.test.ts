import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { declaration } from "../docs/source.ts";
import { carry } from "../drift/carry.ts";
import { compareDays, totals } from "../drift/compare.ts";
import { findDrift } from "../drift/find.ts";
import { DAYS, dayFolder, ROOT, scratchFolder } from "../harness/course.ts";

test("no day has drifted", () => assert.deepEqual(findDrift(ROOT), []));

test("each diff adds at most 250 lines, and the loop fits on a screen", () => {
  for (const day of DAYS) {
    const { added, removed } = totals(compareDays(day - 1, day));
    assert(added <= 250 && removed < 40, `day ${day} removes ${removed} lines, and adds ${added}`);
    const loop = day === 5 ? "runSteps" : "respond";
    assert(declaration(`day${day}/agent.ts`, loop).split("\n").length <= 45);
  }
});

function copyOfDays(t) {
  const root = scratchFolder();
  t.after(() => fs.rmSync(root, { recursive: true }));
  for (const day of DAYS) fs.cpSync(dayFolder(day), dayFolder(day, root), { recursive: true });
  const read = (name) => fs.readFileSync(join(root, name), "utf8");
  const fix = (name, old, text) =>
    fs.writeFileSync(join(root, name), read(name).replace(old, text));
  return { root, read, fix };
}

test("a line deleted from one day alone is seen as drift, and so is one added to the last", (t) => {
  const { root, fix } = copyOfDays(t);
  fix("day2/tags.ts", /^.*if \(reply.problem\).*\n/m, "");
  assert.match(findDrift(root).join(), /day3\/tags.ts/);
  fix("day5/gate.ts", /$/, "// More.\n");
  assert.match(findDrift(root).join(), /day5\/gate.ts/);
});

test("a fix in one day is seen as drift, and sync carries it to the last", (t) => {
  const { root, read, fix } = copyOfDays(t);
  const git = (...args) =>
    execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" });
  git("init");
  git("add", ".");
  const base = git("write-tree").trim();

  fix("day3/permit.ts", "Decides", "COPIED");
  fix("day1/model.ts", "The server sends", "MERGED");
  assert.match(findDrift(root).join(), /day2\/model.ts.*day4\/permit.ts/);
  assert.deepEqual(carry(root, base).conflicts, []);
  assert.match(read("day5/permit.ts") + read("day5/model.ts"), /COPIED.*MERGED.*withRetry/s);
  assert.deepEqual(carry(root, base), { changed: [], conflicts: [] });

  fix("day2/setup.ts", '"10"', '"11"');
  assert.deepEqual(carry(root, base).conflicts, ["day3/setup.ts"]);
  fs.writeFileSync(
    join(root, "day3/setup.ts"),
    `// SETTLED\n${git("show", `${base}:day3/setup.ts`)}`,
  );
  assert.deepEqual(carry(root, base, 3).conflicts, []);
  assert.match(read("day5/setup.ts"), /SETTLED/);
});
