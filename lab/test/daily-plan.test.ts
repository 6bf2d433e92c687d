// Planning, reviewing and resuming, as somebody who uses the agent every day does them.
import fs from "node:fs";
import { describe, it } from "node:test";
import { ERROR, has, lacks, same } from "../checks/check.ts";
import { bash, edit, read, write } from "../checks/day3.ts";
import { bundleDays } from "../harness/stage.ts";
import { action, final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));
const DONE = final("Done.");
const OFFER = "Carry out this plan?";
const terminal = true;

describe("plan mode", { concurrency: 4 }, () => {
  check("a one-turn /plan refuses --verify, which would run a command", async (t) => {
    const run = await t.run([DONE], ["--verify", "touch ran", "-p", "/plan rename it"]);
    same("the exit code and the check's file", [run.code, t.exists("ran")], [2, false]);
    has(run.stderr, "/plan blocks all commands");
  });

  check("/plan TASK also works as the task on the command line", async (t) => {
    const script = [write("a", "x"), DONE];
    const printed = await t.run(script, ["--yes", "-p", "/plan rename it"]);
    const typed = await t.start(script, ["--yes", "/plan rename it"], { terminal });
    await typed.until(/Carry out this plan/);
    for (const { requests } of [printed, typed]) has(requests[0].raw, "read-only mode");
    same("stdout and the file", [printed.stdout, t.exists("a")], ["Done.\n", false]);
  });

  check("/plan TASK turns the mode on, and sends the task", async (t) => {
    const lines = ["/plan rename the title", "/plan again", "y", "/help me with this"];
    const run = await t.chat([write("a", "x"), DONE, write("a", "x"), DONE], lines, ["--yes"]);
    has(run.told(0), "rename the title", "read-only mode");
    lacks(run.told(0), "/plan");
    has(run.told(-1), "/help me with this", "read-only mode");
    same("the file", t.exists("a"), false);
    lacks(run.stderr, OFFER);
  });

  check(
    "shows in the prompt, keeps planning after other words, and builds after yes",
    async (t) => {
      const script = [
        final("Plan one."),
        write("a", "early"),
        final("Plan two."),
        write("a", "built"),
        DONE,
      ];
      const run = await t.start(script, ["--yes"], { terminal });
      await run.enter("/plan add a");
      await run.until(/Carry out this plan\?.*plan> /s);
      await run.enter("yes, but make it shorter");
      await run.until(/Plan two.*Carry out this plan\?/s);
      same("the file", t.exists("a"), false);
      await run.enter("y");
      await run.until(/Done\..*2 steps.*[^n]> /s);
      has(run.told(3), "Carry out the plan");
      same("the file", t.read("a"), "built");
      same("the offers", run.stderr.split(OFFER).length - 1, 2);
    },
  );

  check("is not left by a yes that was typed before the offer", async (t) => {
    let answer: () => void;
    const isTyped = new Promise<void>((resolve) => (answer = resolve));
    const script = (_, i) => (i === 1 ? write("a", "x") : isTyped.then(() => DONE));
    const run = await t.start(script, ["--yes"], { terminal });
    await run.enter("/plan add a");
    await run.until(() => run.requests.length === 1);
    run.type("y\r");
    await run.until(/> y/);
    answer();
    await run.until(() => run.requests.length === 3);
    await run.until(/Carry out this plan/);
    same("the file", t.exists("a"), false);
    await run.enter("n");
    await run.enter("/exit");
    await run.closed;
    same("the requests", run.requests.length, 3);
  });
});

describe("/diff all and /diff PATH", { concurrency: 4 }, () => {
  const WORK = [edit("a.txt", "one", "two"), write("my b.txt", "b\n"), write("gone", "g"), DONE];
  const MORE = [bash("echo three > a.txt; rm gone"), DONE];

  check("show the net change, also after compaction and --continue", async (t) => {
    t.write({ "a.txt": "zero\n" });
    t.commit();
    t.write({ "a.txt": "one\n" }); // Git never has this version.
    const first = await t.chat(
      [...WORK, ...MORE],
      ["go", "more", "/diff all", "/compact"],
      ["--yes"],
    );
    const later = await t.chat([DONE], ["/diff all"], ["--continue"]);
    for (const { stderr } of [first, later]) {
      const diff = stderr.split("> /diff all")[1].split("> /compact")[0];
      has(diff, "-one\n+three", "=== my b.txt (new)\n+b");
      lacks(diff, "two", "gone", "zero");
    }
    const lines = ["/diff my\\ b.txt", "/diff nothing.txt", "/reset", "/diff all"];
    const { stderr } = await t.chat([DONE], lines, ["--continue"]);
    has(stderr, "=== my b.txt", "has not changed nothing.txt", "has not changed any file");
    lacks(stderr, "+three");
  });

  check("leave out what /undo took back, and say what they cannot know", async (t) => {
    t.write({ "a.txt": "one\n" });
    const script = [bash("true"), write("kept", "k"), DONE, edit("a.txt", "one", "two"), DONE];
    const { stderr } = await t.chat(script, ["go", "more", "/undo", "/diff all"], ["--yes"]);
    const diff = stderr.split("> /diff all")[1];
    has(diff, "=== kept (new)", "Not shown: what commands changed");
    lacks(diff, "a.txt");
  });
});

describe("resuming", { concurrency: 4 }, () => {
  check("names what differs from last time, in one line", async (t) => {
    t.write({ "../mcp.json": '{"mcpServers":{}}' });
    await t.chat([DONE], ["/plan look"], ["--mcp", "../mcp.json"]);
    const endpoint = await t.listen([DONE]);
    const { stderr } = await t.print(endpoint, ["--continue"]);
    has(stderr, "plan mode was on, and is off; --mcp was ../mcp.json, and is off.");
    lacks((await t.print(endpoint, ["--continue"])).stderr, "Different");
  });

  check("continues a session after the project is renamed", async (t) => {
    t.write({ "old/a": "" });
    const first = await t.print([final("Remember me.")], ["--cwd", "old", "--json"]);
    fs.renameSync(t.path("old"), t.path("new"));
    await t.print([DONE], ["--cwd", "new", "--resume", JSON.parse(first.stdout).session]);
    const run = await t.print([DONE], ["--cwd", "new", "--continue"]);
    has(run.requests[0].raw, "Remember me.");
    same("the exit code elsewhere", (await t.print([DONE], ["--continue"])).code, 2);
  });
});

describe("small frictions", { concurrency: 4 }, () => {
  const todo = (items) => action("todo", { items });

  check("an answer that ticks the last todo goes to the gate", async (t) => {
    const script = [todo("- [ ] Write") + write("a", "x"), todo("- [x] Write") + final("Mine.")];
    const run = await t.print(script, ["--yes", "--json", "--verify", "test -e a"]);
    const { answer, verified, steps } = JSON.parse(run.stdout);
    same("the report", [answer, verified, steps], ["Mine.", true, 2]);
  });

  check("an answer beside an open todo or a command is still dropped", async (t) => {
    const early = final("Early.");
    const script = [todo("- [x] A\n- [ ] B") + early, todo("- [x] A") + bash("true") + early, DONE];
    same("the answer", (await t.print(script, ["--yes"])).stdout, "Done.\n");
  });

  check("only words that look like paths are attached, and dragged paths are", async (t) => {
    t.write({
      a: "PLAIN",
      Makefile: "MAKE",
      "my notes.txt": "DRAGGED",
      my: "SHORT",
      "x y": "QUOTED",
    });
    const run = await t.run([DONE], ["-p", "add a file to the Makefile @my\\ notes.txt @'x y'"]);
    has(run.told(0), "MAKE", "DRAGGED", "QUOTED");
    lacks(run.told(0), "PLAIN", "SHORT");
  });

  check("a window that one model's overflow lowered ends with that model", async (t) => {
    t.write({ big: "some words\n".repeat(1400) });
    const overflow = { status: 400, body: '{"error":{"code":"context_length_exceeded"}}' };
    const script = [read("big"), overflow, DONE];
    const { stderr } = await t.chat(script, ["go", "/context", "/model bigger", "/context"]);
    const [before, after] = stderr.split("/model bigger");
    lacks(before, "128");
    has(after, "128");
  });

  check("search finds files in a nested repository whose .git was removed", async (t) => {
    t.write({ "lib/a.txt": "needle\n" });
    for (const args of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", "x"],
    ])
      t.git("-C", "lib", ...args);
    t.commit();
    fs.rmSync(t.path("lib/.git"), { recursive: true });
    const search = (more) => action("search", { pattern: "needle", ...more });
    for (const told of await t.act([search(), search({ path: "lib" })])) has(told, "lib/a.txt");
  });

  check("a long AGENTS.md is reported with the limit that it met", async (t) => {
    t.write({ "AGENTS.md": "A rule.\n".repeat(5000) });
    const noticeAt = async (tokens) => (await t.print([DONE], ["--context-window", tokens])).stderr;
    has(await noticeAt("1000000"), "32000 bytes (with any model)");
    has(await noticeAt("20000"), "10000 bytes (a sixth of --context-window)");
  });

  check("a file name that is not UTF-8 does not hide the other changes", async (t) => {
    t.write({ a: "" });
    t.commit();
    const script = [write("b", "x"), bash("touch $'\\xff' c"), DONE];
    const { changedFiles } = JSON.parse((await t.print(script, ["--yes", "--json"])).stdout);
    same(
      "the changed files",
      changedFiles.filter((name) => /^\w$/.test(name)),
      ["b", "c"],
    );
  });

  check("a subagent at its step limit passes on what it found", async (t) => {
    t.write({ a: "FOUND-IT" });
    function script({ messages, raw }) {
      if (!raw.includes("delegate")) return `It may be in a. ${read("a")}`;
      return messages.length === 2 ? action("delegate", { task: "Look." }) : DONE;
    }
    const run = await t.print(script, ["--subagents", "--max-steps", "2"]);
    has(run.requests[0].raw, "cannot run commands");
    has(run.told(-1), ERROR, "No answer in 2 steps", "It may be in a.", "FOUND-IT");
  });
});
