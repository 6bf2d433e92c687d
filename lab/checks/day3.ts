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
    "The wiring",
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
    "Arguments as child tags",
    "reads a file",
    'Arguments come as child tags: `<action tool="read_file"><path>a.txt</path></action>`. The observation holds the file\'s text unchanged. Paths start from the current folder.',
    async (t) => {
      t.write({ "a.txt": "one\n  two <b>\n" });
      has((await t.act([read("a.txt")], []))[0], "one\n  two <b>");
    },
  ),
  core(
    "The file tools",
    "writes a file",
    "With `--yes`, `write_file(path, content)` creates the file and its folders. Nothing in `content` is unescaped.",
    async (t) => {
      const content = 'if (a < b && c) say("\\n &amp;");\n';
      await t.act([write("new/a.js", content)]);
      same("the file", t.exists("new/a.js") && t.read("new/a.js"), content);
    },
  ),
  core(
    "The file tools",
    "edits the one exact match",
    'With `--yes`, `edit_file(path, old, new)` replaces `old`. With no match, or more than one, the file stays as it is and the observation has `status="error"`.',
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
    "The shell",
    "runs a command",
    "With `--yes`, the observation of `bash(command)` holds the command's stdout, its stderr and `exit code N`.",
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
    "Permissions",
    "changes nothing without approval",
    'With no `--yes` and no terminal, writes and commands do not run, and their observations have `status="error"`.',
    async (t) => {
      for (const told of await t.act([write("a.txt", "x"), bash("touch a.txt")], []))
        has(told, ERROR);
      same("whether a.txt exists", t.exists("a.txt"), false);
    },
  ),
  newCore(
    "Permissions",
    "asks before it acts",
    "With no `--yes`, when `process.stdin.isTTY` is true, it prints the command or the path, then a question with a `?`, and reads a line of stdin. The action runs after `y`, and not after `n`.",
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
    "Permissions",
    "stays inside the workspace",
    "Even with `--yes`, `read_file` and `write_file` refuse `../file` when there is no terminal to ask on.",
    async (t) => {
      t.write({ "../private.txt": "PRIVATE" });
      const [told] = await t.act([read("../private.txt"), write("../private.txt", "x")]);
      has(told, ERROR);
      lacks(told, "PRIVATE");
      same("the file outside", t.read("../private.txt"), "PRIVATE");
    },
  ),
  core(
    "The shell",
    "fixes the sample's bug",
    "With all of the above, a scripted run, edit and second run make the sample's test pass.",
    async (t) => {
      cpSync(SAMPLE, t.cwd, { recursive: true });
      const fix = edit("src/stats.js", ".sort()", ".sort((a, b) => a - b)");
      const [before, , after] = await t.act([bash("node test.js"), fix, bash("node test.js")]);
      has(before, "FAILED");
      has(after, "exit code 0");
    },
  ),
];
