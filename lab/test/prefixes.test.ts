// A prefix approves a line only if nothing runs that it could not run, and no file is opened.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { keepApprovals, prefixToOffer, rateCommand } from "../../kit/guard/index.ts";
import { SAMPLE, scratchFolder } from "../harness/course.ts";
import { seeded } from "../harness/random.ts";
import { seeds } from "./support/cases.ts";

function coverWith(...allowPrefix) {
  const approvals = keepApprovals({ allow: [], allowPrefix });
  return (line) => approvals.cover(rateCommand(line, SAMPLE));
}

test("approved commands may be joined, and their output filtered", () => {
  const lines = [
    "node --test x 2>&1 | tail -8",
    "git status && git diff",
    "git status; git diff || git status\ngit diff >/dev/null",
    `node --test 2>&1 | grep -E -A 3 "^(not ok|# fail)" | head -n 20`,
    "git diff | wc -l",
  ];
  assert.deepEqual(lines.filter(coverWith("node --test", "git status", "git diff")), lines);
});

test("a join adds no effect of its own", () => {
  const tails = [
    "| tail -8 notes",
    "| tail -f",
    "| grep -r key",
    "| grep -f notes",
    "| grep *",
    "| grep {a,notes}",
    "| grep a notes",
    "| head -1 > a",
    "| tee a",
    "| ok",
    "& ok",
    "2>&1x",
    ">/dev/null/a",
    "#'\nother\n'",
  ];
  const heads = ["cd .. &&", "export A=1;", "A=1;", "A=1 cd .. &&"];
  const lines = [...tails.map((tail) => `ok ${tail}`), ...heads.map((head) => `${head} ok`)];
  assert.deepEqual(lines.filter(coverWith("ok", "cd", "export", "A=1")), []);
});

test("a prefix itself has no join, filter or redirection", () => {
  for (const prefix of ["a && b", "a | tail", "a 2>&1", "a;", " "]) {
    assert.throws(() => coverWith(prefix), /first words of one command/, prefix);
  }
});

test("a question offers only a prefix that says what will run", () => {
  const offered = (line) => prefixToOffer(rateCommand(line, SAMPLE));
  const usual = ["npm test 2>&1 | tail", "npx vitest a", "uv run pytest -q"];
  assert.deepEqual(usual.map(offered), ["npm test", "npx vitest", "uv run pytest"]);
  for (const line of ["timeout 60 npm test", "env CI=1 make", "CI=1 node --test", "ls && make"]) {
    assert.equal(offered(line), undefined, line);
  }
});

const PIECES = `ok|ok|; ok|&& ok|other|notes|*|'|"|\\|#|;|&|\n|(|)|{|}|$|<|>|2>&1|>/dev/null|-1|x`
  .split("|")
  .concat("|", "||", "| tail", "| head", "| cat", "| grep", "| grep x");

test("whatever a prefix approves, bash runs no other program, and opens no file", (t) => {
  const cwd = scratchFolder();
  t.after(() => fs.rmSync(cwd, { recursive: true }));
  fs.writeFileSync(join(cwd, "notes"), "x PRIVATE\n");
  const covers = coverWith("ok");
  const programs = "ok() { echo x; }; command_not_found_handle() { echo STRANGER >&3; }";
  let approved = 0;
  for (const seed of seeds(1000)) {
    const random = seeded(seed);
    const piece = () => random.pick([" ", " ", ""]) + random.pick(PIECES);
    const line = `ok ${Array.from({ length: 1 + random.below(6) }, piece).join("")}`;
    if (!covers(line)) continue;
    approved++;
    const script = `exec 3>&1; ${programs}\n${line}`;
    const { stdout, stderr } = spawnSync("bash", ["--norc", "-c", script], {
      cwd,
      encoding: "utf8",
    });
    assert.doesNotMatch(stdout + stderr, /PRIVATE|STRANGER|No such file/, `SEED=${seed} ${line}`);
    assert.deepEqual(fs.readdirSync(cwd), ["notes"], line);
  }
  assert(approved >= Math.floor(seeds(1000).length / 20));
});
