// Day 5's hardening: approvals that last, and the mode that changes nothing.
import fs from "node:fs";
import { join } from "node:path";
import { action, final } from "../harness/tags.ts";
import type { Trial } from "../harness/trial.ts";
import { ERROR, hardening, has, lacks, same, validHistory } from "./check.ts";
import { bash, edit, read, write } from "./day3.ts";

const terminal = true;
const DONE = final("Done.");
const savedFile = (t: Trial) => join(t.home, ".tagloop/approvals.json");

export const day5Approvals = [
  hardening("saves a prefix for this workspace's conversations, until it is revoked", async (t) => {
    await t.chat([DONE], ["/allow echo  'a b'", "/allow echo 'a b'", '/allow "true"']);
    same("the workspace", fs.readdirSync(t.cwd), []);
    const script = [bash("echo 'a b' c"), DONE];
    const later = await t.chat(script, ["go"]);
    has(later.stderr, "Allowed here: echo 'a b', true.");
    has(later.told(1), "a b c");
    has((await t.print(script)).told(1), "Not allowed");
    has((await t.chat(script, ["go"], ["--cwd", t.home])).told(1), "Not allowed");
    const revoked = await t.chat(script, [
      '/revoke echo "a b"',
      "/revoke ls",
      "/allow a | b",
      "go",
    ]);
    has(revoked.stderr, "Allowed here: true.", "That is not saved", "first words of one command");
    has(revoked.told(1), "Not allowed");
  }),
  hardening("names a file of approvals that it cannot use, and leaves it alone", async (t) => {
    const newer = JSON.stringify({ version: 2, workspaces: { [t.cwd]: ["echo"] } });
    for (const text of ["{", "null", '{"version":1,"workspaces":{"/a":"echo"}}', newer]) {
      t.write({ "../.tagloop/approvals.json": text });
      const run = await t.chat([bash("echo a"), DONE], ["/allow echo", "go"]);
      has(run.stderr, `Cannot use ${savedFile(t)}`);
      has(run.told(1), "Not allowed");
      same("the file", t.read(savedFile(t)), text);
    }
  }),
  hardening(
    "offers to save, rings, and asks again after a choice that it did not offer",
    async (t) => {
      const script = [bash("echo one > a"), bash("echo two 2"), bash("echo two 3"), DONE];
      const run = await t.start(script, [], { terminal });
      await run.enter("work");
      await run.until(/Allow\?/);
      has(run.stderr, "\x07");
      run.type("p\r");
      await run.until(/not one of the choices.*Allow\?/s);
      run.type("y\r");
      await run.until(/\[s\]ave/);
      run.type("s\r");
      await run.until(/4 steps/);
      for (const step of [1, 2, 3]) lacks(run.told(step), ERROR);
      same("what is saved", JSON.parse(t.read(savedFile(t))).workspaces[t.cwd], ["echo two"]);
      lacks(run.stderr, "unverified");
    },
  ),
  hardening("changes nothing under --read-only, whatever is approved, and says so", async (t) => {
    t.write({ a: "one\n" });
    const plan = action("todo", { items: "- [ ] Change a" });
    const changes = [write("b", "x"), edit("a", "no match", "two"), bash("touch c")];
    const flags = ["--read-only", "--yes", "--allow", "touch c"];
    const env = { TAGLOOP_VERIFY: "touch checked" };
    const run = await t.print([...changes, read("a") + plan, DONE], flags, { env });
    for (const step of [0, 1, 2, 3]) has(run.told(step), "read-only mode");
    has(run.told(4), "one\n");
    same("the exit code and the files", [run.code, fs.readdirSync(t.cwd)], [0, ["a"]]);
    const both = await t.print([DONE], ["--read-only", "--verify", "true"]);
    same("the exit code with --verify", [both.code, both.requests.length], [2, 0]);
  }),
  hardening("switches read-only mode with /plan", async (t) => {
    const script = [write("a", "early"), DONE, write("b", "late"), DONE];
    const run = await t.chat(script, ["/plan", "think", "/plan", "act"], ["--yes"]);
    has(run.told(0), "read-only mode");
    same("the second task", run.told(2), "act\nRead-only mode is off now.");
    validHistory(run.requests[3].messages);
    same("the files", fs.readdirSync(t.cwd), ["b"]);
  }),
  hardening("keeps a message that follows /plan for the read-only turn", async (t) => {
    const wait = bash("touch begun; until [ -e go ]; do sleep 0.02; done");
    const run = await t.start([wait, DONE], ["--yes"], { terminal });
    await run.enter("work");
    await run.until(() => t.exists("begun"));
    for (const line of ["/plan", "HOW"]) {
      run.type(`${line}\r`);
      await run.until(new RegExp(`> ${line}.*\n`));
    }
    t.write({ go: "" });
    await run.until(/2 steps/);
    lacks(run.told(1), "HOW");
    await run.until(/1 step/);
    has(run.told(2), "HOW", "read-only");
  }),
];
