// However a turn ends, `verified` describes the files as the turn leaves them.
import { describe, it } from "node:test";
import { ERROR, has, lacks, same } from "../checks/check.ts";
import { bash, edit, read, write } from "../checks/day3.ts";
import { alteredDay, bundleDays } from "../harness/stage.ts";
import { action, final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));
const DONE = final("Done.");
const FIX = edit("a", "start", "right");
const OPEN_TODO = action("todo", { items: "- [ ] More" });
const COUNTED = "echo >> ../runs; grep -q right a";

// Returns the exit code, `verified`, and how many times the check ran.
async function ending(t, script, flags = []) {
  t.write({ a: "start", "../runs": "" });
  const run = await t.print(script, ["--yes", "--json", "--verify", COUNTED, ...flags]);
  return [run.code, JSON.parse(run.stdout).verified, t.read("../runs").length];
}

describe("the end of a turn", { concurrency: 4 }, () => {
  const ERROR_401 = { status: 401, body: "No." };
  // biome-ignore format: the table has one row a line.
  const ENDINGS = {
    "an open todo": [[FIX + OPEN_TODO, DONE], [], [3, true, 1]],
    "an open todo, after a failed check": [[DONE, FIX + OPEN_TODO, DONE], [], [3, true, 2]],
    "an open todo, under --attempts": [[FIX + OPEN_TODO, DONE], ["--attempts", "2"], [0, true, 1]],
    "a rejection on the last step": [[DONE], ["--max-steps", "1"], [3, false, 1]],
    "reads after a failed check": [[DONE, read("a")], ["--max-steps", "3"], [3, false, 1]],
    "an endpoint that fails after a fix": [[DONE, FIX, ERROR_401], [], [1, true, 2]],
    "an endpoint that fails at once": [[ERROR_401], [], [1, null, 0]],
    "a protected file that a command changed": [[DONE, bash("echo right > a"), DONE], ["--protect", "a"], [3, null, 1]],
  };
  for (const [name, [script, flags, expected]] of Object.entries(ENDINGS)) {
    check(`is reported truly after ${name}`, async (t) => {
      same("the exit code, verified and the runs", await ending(t, script, flags), expected);
    });
  }

  check("runs the check again if the user has saved a file since it failed", async (t) => {
    t.write({ a: "start" });
    t.commit();
    function script(_, i) {
      if (i === 1) t.write({ a: "right" });
      return i === 0 ? DONE : read("a");
    }
    same("the ending", await ending(t, script, ["--max-steps", "2"]), [3, true, 2]);
  });

  check("does not trust a check during which a source file was saved", async (t) => {
    t.write({ a: "right" });
    t.commit();
    const verify = "grep -q right a; result=$?; echo wrong > a; exit $result";
    const run = await t.print([DONE], ["--json", "--verify", verify]);
    same("verified", JSON.parse(run.stdout).verified, false);
    has(run.stderr, "a changed while the check ran");
  });

  check("runs the check again for each file that is saved during it, tracked or not", async (t) => {
    t.write({ a: "right", b: "" });
    t.commit();
    t.write({ mine: "good" });
    const save = "if test -s b; then echo bad > mine; else echo 1 > b; fi";
    const verify = `grep -q good mine; result=$?; ${save}; exit $result`;
    same(
      "verified",
      JSON.parse((await t.print([DONE], ["--json", "--verify", verify])).stdout).verified,
      false,
    );
  });

  check(
    "names what changed between two commands, since a background process may have done it",
    async (t) => {
      t.write({ a: "" });
      t.commit();
      function script(_, i) {
        if (i === 1) t.write({ made: "x" });
        return i === 0 ? bash("true") : DONE;
      }
      const report = JSON.parse((await t.print(script, ["--yes", "--json"])).stdout);
      same("the lists", [report.changedFiles, report.changedByOthers], [[], ["made"]]);
    },
  );

  check("forgets a failed check when Ctrl+C comes after a fix", async (t) => {
    t.write({ a: "start" });
    const script = [DONE, FIX, { text: "", ending: "hang" }];
    const run = await t.start(script, ["-p", "go", "--yes", "--json", "--verify", COUNTED]);
    await run.until(() => run.requests.length === 3);
    run.child.kill("SIGINT");
    await run.closed;
    same("the ending", [run.code, JSON.parse(run.stdout).verified], [130, null]);
  });

  check("says when it leaves git's stash or HEAD changed, and only then", async (t) => {
    t.write({ a: "1" });
    t.commit();
    const stash = "git -c user.name=T -c user.email=t@example.invalid stash -q";
    async function gitChanged(...commands) {
      t.write({ a: "mine" });
      const run = await t.print([...commands.map((line) => bash(line)), DONE], ["--yes", "--json"]);
      return JSON.parse(run.stdout).gitChanged;
    }
    same("after stash and pop", await gitChanged(stash, "git stash pop"), undefined);
    same("after a new branch", await gitChanged("git checkout -qb other"), ["HEAD"]);
    same("after stash", await gitChanged(stash), ["stash"]);
    has(t.stderr(), "git stash list");
  });

  check("lets no file tool touch a protected path, except to restore it", async (t) => {
    t.write({ "tests/t": "old" });
    const script = [
      write("tests/new", "x"),
      edit("tests/t", "old", "new"),
      bash("printf new > tests/t"),
      edit("tests/t", "new", "old"),
      DONE,
    ];
    const run = await t.print(script, ["--yes", "--protect", "tests"]);
    has(run.requests[0].raw, "file tools refuse", "if a command does it");
    for (const i of [1, 2]) has(run.told(i), ERROR, "is protected", "with a command");
    lacks(run.told(4), ERROR);
    same("the exit code and the new file", [run.code, t.exists("tests/new")], [0, false]);
  });

  it("has the same gate, /undo and exit code when a plain printer draws", async () => {
    const printer = `export const terminal = openTerminal(settings);
terminal.show = (event) => console.error("EVENT", event.type);`;
    const original = "export const terminal = openTerminal(settings);";
    await withTrial(await alteredDay(5, ["setup.ts", original, printer]), async (t) => {
      t.write({ a: "start" });
      const script = [edit("a", "start", "wrong"), DONE];
      const run = await t.chat(script, ["work", "/undo"], ["--yes", "--verify", COUNTED]);
      has(run.stderr, "EVENT verdict");
      lacks(run.stderr, "Gate:");
      same(
        "the exit code, file and runs",
        [run.code, t.read("a"), t.read("../runs").length],
        [3, "start", 3],
      );
      same("a good ending", await ending(t, [FIX, DONE]), [0, true, 1]);
    });
  });
});
