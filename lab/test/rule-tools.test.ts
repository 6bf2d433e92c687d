// A tool says what it is, and the kit asks. A tool that says nothing gets its values as they were sent.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { has, same } from "../checks/check.ts";
import { numbered } from "../checks/day3-work.ts";
import { readSource } from "../docs/source.ts";
import { dayFolder, listFiles, ROOT } from "../harness/course.ts";
import { bundledProgram, stageFolder } from "../harness/stage.ts";
import { action, final, jsonAction } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";
import { readReply, toolOf } from "./support/replies.ts";

test("a learner's own tool gets its arguments as they were sent", () => {
  const tools = [toolOf("note", ["text?", "timeout?", "command?", "a?", "dueDate?"], {})];
  const argsOf = (reply) => {
    const [{ args, refusal }] = readReply(reply, tools).actions;
    assert.equal(refusal, undefined);
    return args;
  };
  const inTags = {
    text: "  ```js\n  a\n  ```\n",
    timeout: "5000",
    command: "`&lt;`",
    dueDate: " 1 ",
  };
  assert.deepEqual(argsOf(action("note", inTags)), inTags);
  const inJson = { a: 2, text: ["x", { y: null }], timeout: false };
  assert.deepEqual(argsOf(jsonAction("note", inJson)), inJson);
  assert.deepEqual(argsOf(JSON.stringify({ name: "note", arguments: inJson })), inJson);
});

test("only the files that are kept for released days hold the name of a day's tool", () => {
  const name = /["'](bash|read_file|write_file|edit_file|todo|old|new|path|command)["']/;
  // These two have a tool or a program of their own by such a name.
  const ownNames = /^(tools|shell)\/|^guard\/invocations/;
  for (const file of listFiles(join(ROOT, "kit"))) {
    if (file.includes("/released") || ownNames.test(file)) continue;
    assert.doesNotMatch(readSource(`kit/${file}`).replace(/\/\/.*/g, ""), name, file);
  }
});

test("day 5 works just as well when its tools and their parameters have other names", async () => {
  const folder = stageFolder(dayFolder(5));
  const NAMES = { bash: "sh", read_file: "look", command: "line", offset: "from", todo: "plan" };
  for (const file of ["bash.ts", "files.ts", "todo.ts"].map((name) => join(folder, name))) {
    const renamed = fs
      .readFileSync(file, "utf8")
      .replace(/(?<=name: "|tool="|tool === ")(bash|read_file|todo)/g, (name) => NAMES[name])
      .replace(/(?<=args\.|[<"/]|kinds: \{.*)(command|offset)\b/g, (name) => NAMES[name]);
    fs.writeFileSync(file, renamed);
  }
  await withTrial(await bundledProgram(folder), async (t) => {
    const failed = action("sh", { line: "```sh\ntouch made; false\n```" });
    const checked = await t.chat([failed, final("Done.")], ["go"], ["--yes", "--verify", "false"]);
    same("the exit code and the file", [checked.code, t.exists("made")], [3, true]);

    t.write({ "sub/long": numbered(1000), "sub/AGENTS.md": "DEEP" });
    const script = [
      action("look", { path: "sub/long", from: 11 }),
      action("plan", { items: "[ ] a" }),
    ];
    const run = await t.print([...script, final("Done.")], ["--context-window", "8000"]);
    has(run.told(1), /cut to fit.*\n\[Lines 11-/, "DEEP");
    has(run.stderr, "\n- [ ] a\n", "todos are open");
  });
});
