// Day 5's hardening: what keeps a small model, or one with habits of its own, at work.
import { action, final } from "../harness/tags.ts";
import { ERROR, hardening, has, lacks, same } from "./check.ts";
import { edit, write } from "./day3.ts";

export const day5SmallModels = [
  hardening("holds a native call to the same permissions, and never shows it", async (t) => {
    const call = '<tool_call>{"name":"bash","arguments":{"command":"touch made"}}</tool_call>';
    const run = await t.chat([`On it.\n${call}`, final("Done.")], ["work"]);
    has(run.told(1), '<observation tool="bash"', ERROR);
    same("whether the file exists", t.exists("made"), false);
    has(run.stdout, "On it.");
    lacks(run.stdout, "tool_call", "arguments");
  }),
  hardening("says how a loose edit matched, and how many matches all replaced", async (t) => {
    t.write({ "a.py": "if x:\n    a = 1\n    b = 1\n" });
    const all = action("edit_file", { path: "a.py", old: "= 1", new: "= 3", all: "true" });
    const told = await t.act([edit("a.py", "  if x:\n      a = 1", "  if y:\n      a = 1"), all]);
    has(told[0], "whole lines");
    has(told[1], "2 matches");
    same("the file", t.read("a.py"), "if y:\n    a = 3\n    b = 3\n");
  }),
  hardening("sends cut prose back while the check fails, and asks for brevity", async (t) => {
    const script = [{ text: "Let me ponder", cutByLimit: true }, write("a", "x"), final("Done.")];
    const run = await t.print(script, ["--yes", "--verify", "test -f a"]);
    has(run.told(1), "Be brief", "changes no file", /Reply with only this.*"edit_file"/);
    same("the exit code", run.code, 0);
  }),
  hardening("lists the files of a small workspace, but not of a large one", async (t) => {
    t.write({ "few/src/zebra.js": "", "many/zebra.js": "" });
    for (let n = 0; n < 30; n++) t.write({ [`many/${n}`]: "" });
    const runs = ["few", "many"].map((folder) => t.print([final("Hi.")], ["--cwd", folder]));
    const [few, many] = await Promise.all(runs);
    has(few.requests[0].raw, "Files: src/zebra.js");
    lacks(many.requests[0].raw, "zebra");
  }),
  hardening("attaches the small files that a task names, each under its name", async (t) => {
    t.write({ "src/a.py": "FIRST", "b.py": "SECOND" });
    const run = await t.run([final("Hi.")], ["-p", "Compare a.py with b.py."]);
    has(run.told(0), /src\/a\.py:\n<observation.*FIRST.*b\.py:\n<observation.*SECOND/s);
  }),
  hardening("runs the edits that follow one whose old and new are the same", async (t) => {
    t.write({ a: "one two" });
    const [told] = await t.act([edit("a", "one", "one") + edit("a", "two", "three")]);
    has(told, "are the same");
    same("the file", t.read("a"), "one three");
  }),
  hardening("names the window when that is what cut a reply", async (t) => {
    const usage = { input: 7900, cached: 0, output: 250 };
    const reply = { text: "As I was", cutByLimit: true, usage };
    const { stderr } = await t.print([reply], ["--context-window", "8192"]);
    has(stderr, "--context-window");
    lacks(stderr, "--max-tokens");
  }),
];
