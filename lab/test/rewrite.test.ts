// --rewrite from outside: what it saves, what it refuses, and what the model is told.
import { describe, it } from "node:test";
import { has, lacks, same } from "../checks/check.ts";
import { bash, edit, read } from "../checks/day3.ts";
import { inBlock } from "../checks/extra-rewrite.ts";
import { bundleDays } from "../harness/stage.ts";
import { action, final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";
import { pageOf } from "./support/page.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));

const def = (name, value) => `def ${name}():\n    return ${value}\n`;
const WRONG = def("f", '"wrong"');
const RIGHT = def("f", '"right"');
const VERIFY = ["--verify", "grep -q right a.py"];
const rewrite = (t, replies, flags = ["--yes"], task = "Fix a.py") =>
  t.run(replies, ["-p", task, "--rewrite", ...VERIFY, ...flags]);

describe("--rewrite", { concurrency: 4 }, () => {
  check("without the flag, code in an answer changes nothing", async (t) => {
    t.write({ "a.py": WRONG });
    const run = await t.run([inBlock(RIGHT)], ["-p", "Fix a.py", "--yes", ...VERIFY]);
    same("the exit code and the file", [run.code, t.read("a.py")], [3, WRONG]);
  });

  check("needs -p and --verify, and refuses --native", async (t) => {
    for (const flags of [["-p", "x"], VERIFY, ["-p", "x", ...VERIFY, "--native"]]) {
      const run = await t.run(["Hi."], ["--rewrite", ...flags]);
      same("the exit code", run.code, 2);
      has(run.stderr, /^--rewrite /);
    }
  });

  check("lets the model search and read, and never asks for another format", async (t) => {
    t.write({ "a.py": WRONG });
    const search = action("search", { pattern: "wrong" });
    const strays = [bash("touch made"), edit("a.py", "wrong", "right")];
    const script = [inBlock(RIGHT), search, ...strays, read("a.py"), "Hm.", final(inBlock(RIGHT))];
    const run = await rewrite(t, script, ["--yes"], "Fix it.");
    has(run.told(0), "First find");
    has(run.told(1), "You have not read");
    has(run.told(2), "a.py:2");
    has(run.told(3), "The only actions are");
    has(run.told(6), "no code block", "do not copy it");
    const ours = run.requests.at(-1).messages.filter(({ role }) => role !== "assistant");
    lacks(JSON.stringify(ours), "edit_file", "bash", "<final>");
    same("the result", [run.code, t.read("a.py"), t.exists("made")], [0, RIGHT, false]);
  });

  check("says why it saved nothing, and carries that to the next attempt", async (t) => {
    const long = `${"# a line of the file\n".repeat(900)}${def("far", 1)}`;
    t.write({
      "a.py": WRONG + def("twice", 1),
      "b.py": def("twice", 2) + def("test_f", 1),
      "c.py": long,
    });
    const reasons = {
      "no such function: g": inBlock(def("g", '"IDEA"')),
      "2 functions in a.py and b.py are named twice": inBlock(def("twice", '"IDEA"') + RIGHT),
      "same as the code in the file": inBlock(WRONG),
      "two new versions of f": `${inBlock(RIGHT)}\n${inBlock(def("f", '"IDEA"'))}`,
      "only one file": inBlock(RIGHT + def("test_f", '"IDEA"')),
      "Write every line": inBlock('def f():\n    # ... as before\n    return "IDEA right"'),
      "Put it inside f": inBlock(def("h", '"IDEA"') + def("f", 'h() or "right"')),
      "not seen all of far": inBlock(def("far", '"IDEA"')),
      "brackets and indentation": inBlock(def("f", '("IDEA"')),
      "token limit": { text: `\`\`\`\n${def("f", '"IDEA right"')}`, cutByLimit: true },
    };
    const flags = ["--yes", "--attempts", "11", "--max-steps", "1"];
    const script = [...Object.values(reasons), inBlock(RIGHT)];
    const run = await rewrite(t, script, flags, "Fix @a.py @b.py @c.py");
    for (const [i, reason] of Object.keys(reasons).entries()) has(run.told(i + 1), reason);
    for (const { raw } of run.requests) lacks(raw, "IDEA");
    same("the result", [run.code, t.read("a.py")], [0, RIGHT + def("twice", 1)]);
  });

  check("saves each changed function, and names them", async (t) => {
    t.write({ "a.py": WRONG + def("same", 1) + def("g", 1) + def("hidden", 1) });
    const g = def("g", "'</action>'");
    const others = `${def("same", 1)}def hidden():\n    ...  # unchanged\n${def("new", "'<final>'")}`;
    const reply = [WRONG, `${RIGHT}${others}print(f())`, g].map(inBlock).join("\n");
    const run = await rewrite(t, [final(reply)], ["--yes", "--json"]);
    same("the file", t.read("a.py"), RIGHT + def("same", 1) + g + def("hidden", 1));
    has(JSON.parse(run.stdout).answer, "Rewrote f in a.py, g in a.py.", "Review the diff");
    has((await pageOf(t)).steps, "<b>edit_file</b>", "It should double.");
  });

  check("tells methods apart by their class, and a getter from a setter", async (t) => {
    const classOf = (name, ...methods) => `class ${name} {\n  ${methods.join("\n  ")}\n}\n`;
    const [getter, other] = ["get size() { return 1; }", "other() { return 1; }"];
    const file = (run) => classOf("A", "run() { a; }", getter) + classOf("B", run, other);
    t.write({ "a.js": file("run() { b; }") });
    const block = classOf("B", "run() { right; }", "other() { /* as before */ }");
    const script = [
      classOf("A", getter, "set size(v) { right; }"),
      classOf("Fake", "other() { right; }"),
      "function* other() { yield right; }",
      block,
    ].map(inBlock);
    const flags = [
      "--yes",
      "--attempts",
      "4",
      "--max-steps",
      "1",
      "--verify",
      "grep -q right a.js",
    ];
    const run = await rewrite(t, script, flags, "Fix a.js");
    same("the result", [run.requests.length, t.read("a.js")], [4, file("run() { right; }")]);
  });

  check("rolls back when the user interrupts the check", async (t) => {
    t.write({ "a.py": WRONG });
    const flags = ["--yes", "--verify", "kill -INT $PPID; sleep 30"];
    const run = await rewrite(t, [inBlock(RIGHT)], flags);
    same("the result", [run.code, t.read("a.py")], [130, WRONG]);
  });

  check("needs approval, and obeys --protect", async (t) => {
    t.write({ "a.py": WRONG });
    has((await rewrite(t, [inBlock(RIGHT)], [])).stderr, "needs approval");
    const run = await rewrite(t, [inBlock(RIGHT)], ["--yes", "--protect", "a.py"]);
    has(run.stderr, "protected");
    same("the result", [run.code, t.read("a.py")], [3, WRONG]);
  });

  check("rolls back the last attempt too, and reports that truly", async (t) => {
    t.write({ "a.py": WRONG });
    const script = [inBlock(`import os\n${def("f", "os")}`)];
    const run = await rewrite(t, script, ["--yes", "--json", "--attempts", "2"]);
    const { changedFiles, rolledBack, verified } = JSON.parse(run.stdout);
    same("the report", [run.code, changedFiles, rolledBack.length, verified], [3, [], 2, null]);
    same("the file", t.read("a.py"), WRONG);
    lacks(run.stderr, "unverified");
    has((await t.print(["Hi."], ["--continue"])).requests[0].raw, "was rolled back");
  });
});
