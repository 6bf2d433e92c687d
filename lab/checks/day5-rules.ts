// Day 5's hardening: the gate and the report say only what is so, and a write loses nothing unseen.
import fs from "node:fs";
import { action, final } from "../harness/tags.ts";
import { ERROR, hardening, has, lacks, same } from "./check.ts";
import { bash, edit, read, write } from "./day3.ts";
import { numbered } from "./day3-work.ts";

const DONE = final("Done.");
const GATE = ["--yes", "--json", "--verify", "sh t.sh", "--protect", "t.sh"];

export const day5Rules = [
  hardening("does not count a read in the same reply as having seen the file", async (t) => {
    t.write({ f: "one\n", long: numbered(300) });
    const script = [
      read("f"),
      read("f") + write("f", "x"),
      read("long") + write("long", "x"),
      DONE,
    ];
    await t.print(
      (_, i) => {
        if (i === 1) t.write({ f: "one\nmine\n" });
        return script[i];
      },
      ["--yes"],
    );
    same("the files", [t.read("f"), t.read("long")], ["one\nmine\n", numbered(300)]);
  }),
  hardening("knows after --continue what a command showed, and in which version", async (t) => {
    t.write({ f: "one\n", g: "two\n" });
    await t.act([bash("cat f g")]);
    t.write({ f: "mine\n" });
    await t.act([write("f", "x"), write("g", "x")], ["--yes", "--continue"]);
    same("the files", [t.read("f"), t.read("g")], ["mine\n", "x"]);
  }),
  hardening("takes a file for unseen once a summary has replaced it, resumed or not", async (t) => {
    t.write({ f: "one\n" });
    const script = [read("f"), DONE, DONE, "A summary.", write("f", "x"), DONE];
    const live = await t.chat(script, ["one", "two", "/compact", "three"], ["--yes"]);
    const [resumed] = await t.act([write("f", "x")], ["--yes", "--continue"]);
    for (const told of [live.told(5), resumed]) has(told, ERROR, "have not seen");
  }),
  hardening("rejects a rewritten test after kill -9, until it is put back", async (t) => {
    t.write({ "t.sh": "test -f fixed\n" });
    await t.print([bash("echo true > t.sh; kill -9 $PPID")], GATE);
    const cheated = await t.print([DONE], [...GATE, "--continue"]);
    same("verified", JSON.parse(cheated.stdout).verified, null);
    has(cheated.stdout, "t.sh (changed)");
    has(cheated.stderr, "was killed");
    const mend = bash("echo test -f fixed > t.sh; touch fixed");
    const mended = await t.print([mend, DONE], [...GATE, "--continue"]);
    same("the exit codes", [cheated.code, mended.code], [3, 0]);
  }),
  hardening("takes no edited file for seen once its read has been summarised", async (t) => {
    const text = "A line of the person's.\n".repeat(110);
    t.write({ a: text, b: text, f: `${text}two\n` });
    await t.print([read("a"), read("b"), read("f"), edit("f", "two", "2"), DONE], ["--yes"]);
    // In this window, the small step that edited stays, and the large one that read does not.
    const replies = [write("f", "x"), DONE];
    const { requests } = await t.print(
      ({ messages }) => (/summar/i.test(messages[0].content) ? "Read." : (replies.shift() ?? DONE)),
      ["--yes", "--continue", "--context-window", "4000"],
    );
    has(requests[requests.length - 1].raw, "<summary>", "<old>two</old>");
    same("the file", t.read("f"), `${text}2\n`);
  }),
  hardening("does not take a short file for seen because its text is part of a line", async (t) => {
    t.write({ count: "1\n" });
    has((await t.act([bash("wc -l count"), write("count", "x")]))[1], ERROR);
  }),
  hardening(
    "accepts your own edit of a test after a summary, and no cheat after a move",
    async (t) => {
      t.write({ "p/t.sh": "true\n" });
      const gate = ["--yes", "--verify", "sh t.sh", "--protect", "t.sh", "--cwd"];
      await t.chat(
        [write("a", "x"), DONE, "A summary."],
        ["work", "/undo", "/compact"],
        [...gate, "p"],
      );
      t.write({ "p/t.sh": "true # mine\n" });
      const mine = await t.print([DONE], [...gate, "p", "--continue"]);
      const cheat = await t.print(
        [bash("echo : > t.sh"), DONE],
        [...gate, "p", "--continue", "--json"],
      );
      fs.renameSync(t.path("p"), t.path("q"));
      const moved = await t.print(
        [DONE],
        [...gate, "q", "--resume", JSON.parse(cheat.stdout).session],
      );
      same("the exit codes", [mine.code, cheat.code, moved.code], [0, 3, 3]);
    },
  ),
  hardening("rejects a protected file that it cannot read, with a true report", async (t) => {
    t.write({ "tests/a": "" });
    t.commit();
    const script = [bash("touch made tests/$'caf\\xe9'"), DONE];
    const run = await t.print(script, [
      "--yes",
      "--json",
      "--verify",
      "true",
      "--protect",
      "tests",
    ]);
    const { reason, steps, changedFiles } = JSON.parse(run.stdout);
    has(reason, "tests/caf", "cannot be read");
    same(
      "steps, changedFiles and the exit code",
      [steps, changedFiles, run.code],
      [4, ["made"], 3],
    );
  }),
  hardening("gives a true report when the program itself crashes", async (t) => {
    const preload = 'process.on("SIGUSR2", () => { throw new Error("A bug."); });';
    const script = [write("made", "x"), bash("kill -USR2 $PPID; sleep 100")];
    const run = await t.print(script, ["--yes", "--json"], { preload });
    const { status, steps, changedFiles } = JSON.parse(run.stdout);
    same("the report", [status, steps, changedFiles], ["error", 2, ["made"]]);
    has(run.stdout, "notCovered");
  }),
  hardening("lets a conversation end a turn with only a plan", async (t) => {
    const script = [action("todo", { items: "- [ ] zebra" }), final("Shall I?")];
    const { requests, code } = await t.chat(script, ["Plan it. Edit nothing yet."]);
    same("the requests and the exit code", [requests.length, code], [2, 0]);
  }),
  hardening("says that a repeated edit is there, and that the check still fails", async (t) => {
    t.write({ a: "the total is wrong\n" });
    const fix = edit("a", "the total is wrong", "the total is still off");
    const run = await t.print([fix, DONE, fix, DONE], ["--yes", "--verify", "false"]);
    lacks(run.told(2), "changes no file");
    has(run.told(3), "It is there", "still fails");
    lacks(run.told(3), "go on");
  }),
  hardening("edits with no temporary folder, and says what /undo cannot do", async (t) => {
    t.write({ a: "one\n", b: "one\n" });
    t.commit();
    t.write({ b: "mine\n" });
    const run = await t.run([edit("a", "one", "two"), bash("echo two > b"), DONE], ["--yes"], {
      input: "work\n/undo\n",
      env: { TMPDIR: t.path("a/none") },
    });
    has(run.told(1), "Changed a");
    has(run.stderr, "/undo will not be able", /Left b alone: .*a\/none would not take a copy/);
  }),
  hardening("searches a repository in which a tracked folder has become a file", async (t) => {
    t.write({ "doc/a": "", b: "needle" });
    t.commit();
    fs.rmSync(t.path("doc"), { recursive: true });
    t.write({ doc: "needle" });
    const told = await t.act([action("search"), action("search", { pattern: "needle" })]);
    has(told[0], ">\nb\ndoc\n<");
    has(told[1], ">\nb:1:needle\ndoc:1:needle\n<");
  }),
  hardening("sends no file that the task does not name", async (t) => {
    t.write({ "test.js": 'require("./index.js")', "index.js": "IRRELEVANT" });
    const run = await t.run([DONE], ["-p", "CI is red", "--verify", "true test.js"]);
    lacks(run.requests[0].raw, "IRRELEVANT");
  }),
  hardening("retries a 503 whose body echoes words about the window", async (t) => {
    const echo = "Shrink the context window";
    const headers = { "retry-after-ms": "1" };
    const run = await t.print([
      { status: 503, headers, body: { error: { message: "Busy." }, request: echo } },
      { status: 503, headers, body: `<html>No upstream for: ${echo}</html>` },
      DONE,
    ]);
    same("stdout and the requests", [run.stdout, run.requests.length], ["Done.\n", 3]);
  }),
  hardening("asks for caching only while the model is one that needs it", async (t) => {
    const lines = ["a", "/model anthropic/claude", "b", "/model other", "c"];
    const { requests } = await t.chat([DONE], lines);
    const asks = requests.map(({ body }) => "cache_control" in body);
    same("which requests ask", asks, [false, true, false]);
  }),
];
