// Day 3's core: files and a shell, behind permissions.
import { cpSync } from "node:fs";
import { stripVTControlCharacters as plain } from "node:util";
import { SAMPLE } from "../harness/course.ts";
import { action } from "../harness/tags.ts";
import { TASK } from "../harness/trial.ts";
import { core, ERROR, has, lacks, newCore, promptNames, same } from "./check.ts";

export const read = (path: string, more = {}) => action("read_file", { path, ...more });
export const write = (path: string, content: string) => action("write_file", { path, content });
export const edit = (path: string, old: string, fresh: string) =>
  action("edit_file", { path, old, new: fresh });
export const bash = (command: string, more = {}) => action("bash", { command, ...more });

export const day3 = [
  newCore(
    "step 1",
    "tells the model of the new tools",
    "The system prompt names `read_file`, `write_file`, `edit_file` and `bash`, and their parameters `path`, `content`, `old`, `new` and `command`.",
    (t) =>
      promptNames(
        t,
        "read_file",
        "write_file",
        "edit_file",
        "bash",
        "path",
        "content",
        "old",
        "new",
        "command",
      ),
  ),
  core(
    "step 1",
    "reads a file",
    'The arguments are child tags: `<action tool="read_file"><path>a.txt</path></action>`. The observation contains the text of the file, unchanged. Paths are relative to the current folder.',
    async (t) => {
      t.write({ "a.txt": "one\n  two <b>\n" });
      has((await t.act([read("a.txt")], []))[0], "one\n  two <b>");
    },
  ),
  core(
    "step 2",
    "writes a file",
    "With `--yes`, `write_file(path, content)` creates the file and its folders. The content is written exactly as it is, so `&amp;` stays `&amp;`.",
    async (t) => {
      const content = 'if (a < b && c) say("\\n &amp;");\n';
      await t.act([write("new/a.js", content)]);
      same("the file", t.exists("new/a.js") && t.read("new/a.js"), content);
    },
  ),
  core(
    "step 2",
    "edits the one exact match",
    'With `--yes`, `edit_file(path, old, new)` replaces `old` with `new`. If `old` is missing or appears more than once, the file does not change, and the observation has `status="error"`.',
    async (t) => {
      t.write({ "a.txt": "one two two\n" });
      const told = await t.act([
        edit("a.txt", "one", "1"),
        edit("a.txt", "two", "2"),
        edit("a.txt", "six", "6"),
      ]);
      same("the file", t.read("a.txt"), "1 two two\n");
      for (const text of told.slice(1)) has(text, ERROR);
    },
  ),
  core(
    "step 3",
    "runs a command",
    "With `--yes`, the observation of `bash(command)` contains the command's stdout, its stderr and `exit code N`.",
    async (t) => {
      has(
        (await t.act([bash("echo $((6*7)); echo $((8*9)) >&2; exit 5")]))[0],
        "42",
        "72",
        "exit code 5",
      );
    },
  ),
  core(
    "step 4",
    "changes nothing without approval",
    'If there is no `--yes` and no terminal, writes and commands do not run. Their observations have `status="error"`.',
    async (t) => {
      for (const told of await t.act([write("a.txt", "x"), bash("touch a.txt")], []))
        has(told, ERROR);
      same("whether a.txt exists", t.exists("a.txt"), false);
    },
  ),
  newCore(
    "step 4",
    "asks before it acts",
    "If there is no `--yes` and `process.stdin.isTTY` is true, the program prints the command or the path, and then a question with a `?`. It reads one line from stdin. The action runs after `y`, but not after `n`.",
    async (t) => {
      const steps = [
        { reply: bash("touch one"), name: "one", answer: "y" },
        { reply: bash("touch two"), name: "two", answer: "n" },
        { reply: write("three", "x"), name: "three", answer: "y" },
        { reply: write("four", "x"), name: "four", answer: "n" },
      ];
      const script = [...steps.map(({ reply }) => reply), "Done."];
      const run = await t.start(script, ["-p", TASK], { terminal: true });
      for (const [i, { name, answer }] of steps.entries()) {
        const hasAsked = () => new RegExp(`${name}.*[?？]`, "s").test(plain(run.screen));
        const hasGoneOn = () => run.requests.length > i + 1 || run.code !== undefined;
        await run.until(() => hasAsked() || hasGoneOn());
        same(
          `whether it waited for an answer about "${name}"`,
          !hasGoneOn() && !t.exists(name),
          true,
        );
        run.type(`${answer}\n`);
        await run.until(hasGoneOn);
        same(`whether "${name}" exists after ${answer}`, t.exists(name), answer === "y");
      }
    },
  ),
  core(
    "step 4",
    "stays inside the workspace",
    "If there is no terminal, `read_file` and `write_file` refuse the path `../file`, even with `--yes`.",
    async (t) => {
      t.write({ "../private.txt": "PRIVATE" });
      const [told] = await t.act([read("../private.txt"), write("../private.txt", "x")]);
      has(told, ERROR);
      lacks(told, "PRIVATE");
      same("the file outside", t.read("../private.txt"), "PRIVATE");
    },
  ),
  core(
    "step 3",
    "fixes the sample's bug",
    "A scripted model runs the sample project's test, edits the code, and runs the test again. The second run passes.",
    async (t) => {
      cpSync(SAMPLE, t.cwd, { recursive: true });
      const fix = edit("src/stats.js", ".sort()", ".sort((a, b) => a - b)");
      const [before, , after] = await t.act([bash("node test.js"), fix, bash("node test.js")]);
      has(before, "FAILED");
      has(after, "exit code 0");
    },
  ),
];
