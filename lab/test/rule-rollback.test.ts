// --attempts rolls back only the model's own changes inside the workspace, and names what it leaves.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { describe, it } from "node:test";
import { has, lacks, same } from "../checks/check.ts";
import { bash, edit } from "../checks/day3.ts";
import { bundleDays } from "../harness/stage.ts";
import { withTrial } from "../harness/trial.ts";
import { asOrdinaryUser, repository } from "./support/repository.ts";

const programOf = await bundleDays();
const guess = (word) => edit("a", "start", word);
const CHECK = "grep -q right a";

function check(name, run) {
  it(name, () =>
    withTrial(programOf(5), (t) => {
      t.write({
        a: "start",
        notes: "old",
        "pkg/a": "start",
        ".gitignore": "dist/\ntarget/\n*.o\n",
      });
      t.commit();
      return run(t);
    }),
  );
}

async function attempts(t, script, verify = CHECK, flags = [], options = {}) {
  const all = ["--attempts", "2", "--max-steps", "1", "--yes", "--json", "--verify", verify];
  const run = await t.print(script, [...all, ...flags], options);
  return { ...run, report: JSON.parse(run.stdout) };
}

describe("a rollback", { concurrency: 4 }, () => {
  check("leaves what changed outside the workspace, and names it", async (t) => {
    const script = [bash("echo mine > ../notes; echo wrong > a"), guess("right")];
    const { code, report } = await attempts(t, script, CHECK, ["--cwd", "pkg"]);
    same("the exit code and the file", [code, t.read("notes")], [0, "mine\n"]);
    same("leftBehind", report.leftBehind, [t.path("notes")]);
  });

  check("keeps what was saved during the check, or while the model was thinking", async (t) => {
    function script(_, i) {
      if (i === 0) t.write({ early: "mine" });
      return guess(i === 0 ? "wrong" : "right");
    }
    const { report, stderr } = await attempts(t, script, `echo mine > notes; ${CHECK}`);
    same("the files", [t.read("notes"), t.read("early")], ["mine\n", "mine"]);
    same("the report", [report.verified, report.leftBehind], [true, ["early", "notes"]]);
    has(stderr, "Not rolled back: early, notes", "left from earlier attempts: early, notes");
  });

  check("names a file saved during the model's command, and its copy", async (t) => {
    const { report, stderr } = await attempts(t, [bash("echo mine > notes"), guess("right")]);
    const [{ files, copies }] = report.rolledBack;
    same("the file and its copy", [files, t.read(`${copies}/notes`)], [["notes"], "mine\n"]);
    has(stderr, /If you edit a file.*Rolled back: notes/s, copies);
    same("changedFiles", report.changedFiles, ["a"]);
  });

  check("does not happen if the user has saved a file that the model changed", async (t) => {
    const script = [guess("wrong") + bash("touch new")];
    const { code, report } = await attempts(t, script, `echo mine > a; ${CHECK}`);
    has(report.reason, "has also changed a");
    same("the exit code and the files", [code, t.read("a"), t.exists("new")], [3, "mine\n", true]);
  });

  check("does not happen if the check rewrote a file that a command had written", async (t) => {
    const { report } = await attempts(
      t,
      [bash("echo 'x ' > wip")],
      `sed -i 's/ $//' wip; ${CHECK}`,
    );
    has(report.reason, "has also changed wip", "formatter");
  });

  check("does not remove a file that was moved in from outside the workspace", async (t) => {
    const { report } = await attempts(t, [bash("mv ../notes .")], CHECK, ["--cwd", "pkg"]);
    has(report.reason, "notes was moved in");
    same("the file", t.read("pkg/notes"), "old");
  });

  check("names an ignored folder from which a command deleted a file", async (t) => {
    t.write({ "dist/deep/a": "old" });
    const { report } = await attempts(t, [bash("rm dist/deep/a"), guess("right")]);
    same("leftBehind", report.leftBehind, ["dist/"]);
  });

  const skip = spawnSync("flock", ["-V"]).error ? "flock is not installed" : false;
  for (const start of ["", "setsid", "env -i", "timeout 100"]) {
    if (skip) continue;
    check(`first ends a server that was started with "${start}"`, async (t) => {
      const server = `exec 9> ../lock; flock 9; ${start} sleep 100 > /dev/null 2>&1 &`;
      // This check passes while the server holds the lock, but only in the second attempt.
      const verify = "test -e second && ! flock -n ../lock true";
      const { report } = await attempts(t, [bash(server), bash("touch second")], verify);
      same("steps and verified", [report.steps, report.verified], [2, false]);
    });
  }

  check("names a build that the check left in an ignored folder", async (t) => {
    t.write({ "dist/deep/a": "old" });
    const { report } = await attempts(
      t,
      [guess("wrong"), guess("right")],
      `cp a dist/deep; ${CHECK}`,
    );
    same("leftBehind", report.leftBehind, ["dist/"]);
  });

  check("goes on past ignored files, a branch, the index and a log that tee writes", async (t) => {
    const messy = "mkdir target new; touch target/x new/x.o new/y; git branch other; git add new/y";
    const wrapper = ["bash", "-c", 'exec 3>&1; "$@" 2>&1 >&3 | tee run.log >&2', "-"];
    const script = [bash(`${messy}; seq 3; sleep 0.3; echo more >> run.log`), guess("right")];
    const { report, stderr } = await attempts(t, script, CHECK, [], { wrapper });
    same("the status and the new file", [report.status, t.exists("new/y")], ["done", false]);
    has(report.leftBehind.join(), "run.log", "new/x.o", "target/", "refs/heads/other", "index");
    same("the log", t.read("run.log"), stderr);
  });

  check("stops if HEAD has moved, or if a file is too large to copy", async (t) => {
    const moved = await attempts(t, [bash("git checkout -qb other")]);
    has(moved.report.reason, "HEAD");
    t.write({ big: "" });
    fs.truncateSync(t.path("big"), 33 * 2 ** 20);
    const { report, requests } = await attempts(t, [bash("echo x | tee -a big a")]);
    has(report.reason, "big cannot be restored");
    same(
      "changedFiles and the requests",
      [report.changedFiles, requests.length],
      [["a", "big"], 1],
    );
  });

  check("says at the start that it needs a repository for commands", async (t) => {
    fs.rmSync(t.path(".git"), { recursive: true });
    const { stderr, code } = await attempts(t, [guess("wrong"), guess("right")]);
    has(stderr, /no more attempts. The cause: this is not a git repository.*edit_file/s);
    same("the exit code", code, 0);
  });

  check("says that a passing attempt's answer was cut", async (t) => {
    const script = [guess("right"), { text: "I changed the", cutByLimit: true }];
    const { report } = await attempts(t, script, CHECK, ["--max-steps", "2"]);
    has(report.answer, "I changed the", "token limit");
    lacks(report.status, "unfinished");
  });

  it("that fails half way says so", async (t) => {
    const { home, changes, during, run } = repository(
      t,
      "mkdir src; echo 1 | tee a src/b; git add .",
    );
    await during("echo 2 | tee a src/b");
    run("chmod 555 src");
    const obstacle = await asOrdinaryUser(home, () => changes.rollBack());
    run("chmod 755 src");
    assert.match(obstacle, /Restored a.*Left src\/b alone/s);
    assert.deepEqual(changes.ofThisTurn().changedFiles, ["src/b"]);
  });
});
