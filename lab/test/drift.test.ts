import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DAYS, dayFolder, listFiles, ROOT, scratchFolder } from "../course.ts";
import { declaration, readSource } from "../docs/source.ts";
import { carry } from "../drift/carry.ts";
import { compareDays, totals } from "../drift/compare.ts";
import { findDrift } from "../drift/find.ts";

test("no day has drifted", () => assert.deepEqual(findDrift(ROOT), []));

test("each diff mostly adds, and the loop fits on a screen", () => {
  for (const day of DAYS) {
    const { added, removed } = totals(compareDays(day - 1, day));
    assert(removed < added * 0.15, `day ${day} removes ${removed} lines, and adds ${added}`);
    assert(declaration(`day${day}/agent.ts`, "respond").split("\n").length <= 45);
  }
});

test("each day stands alone", () => {
  for (const day of DAYS) {
    for (const name of listFiles(dayFolder(day))) {
      for (const [, from] of readSource(`day${day}/${name}`).matchAll(
        /(?:from |import\()"(.*?)"/g,
      )) {
        const inside = from.startsWith(".") && !join(name, "..", from).startsWith("..");
        assert(inside || /^(node:|dotenv$)/.test(from), `day${day}/${name} imports ${from}`);
      }
    }
  }
});

test("a fix in one day is seen as drift, and sync carries it to the last", (t) => {
  const root = scratchFolder();
  t.after(() => fs.rmSync(root, { recursive: true }));
  for (const day of DAYS) fs.cpSync(dayFolder(day), dayFolder(day, root), { recursive: true });
  const git = (...args) =>
    execFileSync("git", args, { cwd: root, encoding: "utf8", stdio: "pipe" });
  git("init");
  git("add", ".");
  const base = git("write-tree").trim();
  const read = (name) => fs.readFileSync(join(root, name), "utf8");
  const fix = (name, old, text) =>
    fs.writeFileSync(join(root, name), read(name).replace(old, text));

  fix("day1/sse.ts", "Reads", "COPIED");
  fix("day1/flags.ts", "The table", "MERGED");
  assert.match(findDrift(root).join(), /day2\/flags.ts.*day2\/sse.ts|day2\/sse.ts.*day2\/flags.ts/);
  assert.deepEqual(carry(root, base).conflicts, []);
  assert.match(read("day5/sse.ts") + read("day5/flags.ts"), /COPIED.*MERGED.*version/s);
  assert.deepEqual(carry(root, base), { changed: [], conflicts: [] });

  fix("day2/flags.ts", '"10"]', '"11"]');
  assert.deepEqual(carry(root, base).conflicts, ["day3/flags.ts"]);
  fs.writeFileSync(
    join(root, "day3/flags.ts"),
    `${git("show", `${base}:day3/flags.ts`)}// SETTLED\n`,
  );
  assert.deepEqual(carry(root, base, 3).conflicts, []);
  assert.match(read("day5/flags.ts"), /SETTLED/);
});
