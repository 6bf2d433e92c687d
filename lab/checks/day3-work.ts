// Day 3's hardening: the person's work is not overwritten, and they see what they are asked.
import fs from "node:fs";
import { final } from "../harness/tags.ts";
import { atMost, ERROR, hardening, has, lacks, same } from "./check.ts";
import { bash, edit, read, write } from "./day3.ts";

export const numbered = (count: number) =>
  Array.from({ length: count }, (_, i) => `line ${i + 1} of the file\n`).join("");

export const day3Work = [
  hardening("does not write over what has changed since the model saw it", async (t) => {
    t.write({ a: "one\n", b: "one\n", c: "one\n" });
    const script = [
      read("a") + read("b") + read("c") + write("d", "one\n"),
      write("a", "two\n"),
      write("d", "two\n"),
      edit("b", "one", "1") + write("b", "two\n"),
      read("a", { limit: 1 }),
      read("a") + write("a", "two\n"),
      write("a", "two\nmine\n") + write("c", "two\n"),
      final("Done."),
    ];
    const run = await t.print(
      (_, i) => {
        if (i !== 1) return script[i];
        for (const name of ["a", "b", "d"]) fs.appendFileSync(t.path(name), "mine\n");
        t.write({ c: "one\n" }); // This saves the file again, with the same text.
        return script[i];
      },
      ["--yes"],
    );
    for (const i of [2, 3, 4, 6]) has(run.told(i), ERROR, "changed since");
    same(
      "the files",
      ["a", "b", "c", "d"].map((name) => t.read(name)),
      ["two\nmine\n", "1\nmine\n", "two\n", "one\nmine\n"],
    );
  }),
  hardening("counts a file that a command showed as one that the model has seen", async (t) => {
    t.write({ a: "one\n", c: "unseen\n" });
    const script = [
      bash("echo 1 > b; cat a b; wc -l c"),
      write("b", "x") + write("a", "x"),
      write("c", "x"),
      final("Done."),
    ];
    await t.print(
      (_, i) => {
        if (i === 1) t.write({ a: "one\nmine\n" });
        return script[i];
      },
      ["--yes"],
    );
    same(
      "the files",
      ["a", "b", "c"].map((name) => t.read(name)),
      ["one\nmine\n", "x", "unseen\n"],
    );
  }),
  hardening("replaces a file only once requests have carried all of it", async (t) => {
    t.write({ long: numbered(1200), short: "one\n", empty: "" });
    const told = await t.act([
      write("short", "x"),
      read("long") + write("long", "x"),
      read("long", { offset: 900 }) + write("long", "x"),
      read("long", { offset: 500 }) + write("long", "x"),
      edit("long", "line 7 ", "") + write("long", "// rest unchanged\n") + write("empty", "x"),
    ]);
    for (const text of told.slice(0, 4)) has(text, ERROR, "have not seen");
    has(told[1], /\[Lines 1-\d+ of \d+\. There is more/);
    has(told[2], "[Lines 900-1200 of 1200, to the end");
    has(told[4], "+1 -1", "+1 -1200", "Changed empty");
  }),
  hardening("does not save its own note about a cut as a file's text", async (t) => {
    t.write({ big: numbered(1100) });
    const run = await t.print(
      ({ messages }, i) => {
        const seen = messages[messages.length - 1].content.split("\n").slice(1, -1).join("\n");
        return [
          bash("cat big"),
          write("copy", seen),
          read("big"),
          write("copy", seen),
          final("Done."),
        ][i];
      },
      ["--yes"],
    );
    has(run.told(2), ERROR, "bytes cut here", "program's note");
    has(run.told(4), ERROR, "There is more", "program's note");
    same("whether the copy exists", t.exists("copy"), false);
  }),
  hardening("refuses at once to change a file of over 16 MiB", async (t) => {
    t.write({ huge: "a line\n".repeat(2000) });
    fs.truncateSync(t.path("huge"), 2 ** 30);
    has((await t.act([edit("huge", "a", "b")]))[0], ERROR, "16 MiB");
  }),
  hardening("names a file whose name only looks the same", async (t) => {
    t.write({ "shot 9\u202fAM.txt": "", "cafe\u0301/a": "" });
    const told = await t.act([read("shot 9 AM.txt"), edit("caf\u00e9/a", "a", "b")]);
    has(told[0], "U+202F", "U+0020");
    has(told[1], "U+0301", "U+00E9");
  }),
  hardening("does not mask a local server's stand-in key", async (t) => {
    t.write({ notes: "Start lm-studio first." });
    const env = { OPENAI_API_KEY: "lm-studio", SERVER: "lm-studio" };
    const [told] = await t.act([read("notes") + bash("echo is $SERVER")], ["--yes"], { env });
    has(told, "Start lm-studio first.", "is lm-studio");
  }),
  hardening("still reads after a command has failed", async (t) => {
    t.write({ a: "TEXT" });
    has(
      (await t.act([bash("false") + read("a") + write("b", "x")]))[0],
      /exit code 1.*TEXT.*Skipped/s,
    );
  }),
  hardening("shows the diff of an edit that needed no approval, shortened if long", async (t) => {
    t.write({ a: "one\n" });
    const { stderr } = await t.print(
      [edit("a", "one", "two") + write("b", numbered(100)), "Done."],
      ["--yes"],
    );
    has(stderr, "-one\n", "+two\n", "+line 1 ", "86 more lines");
    lacks(stderr, "+line 50 ");
  }),
  hardening("asks about exactly what would run, and passes on the reason for a no", async (t) => {
    t.write({ a: numbered(200) });
    const changed = numbered(200).replace("line 2 ", "TWO ").replace("line 199 ", "LAST ");
    const script = [
      bash(`echo hi \r# ; touch\u200b hidden${"\n".repeat(90)}echo${" ".repeat(900)}end`) +
        read("a"),
      write("a", changed),
      final("Done."),
    ];
    const run = await t.start(script, ["-p", "task"], { terminal: true });
    for (const [i, answer] of ["yes, but 先问我", "y"].entries()) {
      await run.until(() => run.stderr.split("Allow?").length > i + 1);
      run.type(`${answer}\r`);
    }
    await run.closed;
    has(run.stderr, "hi <CR># ; touch<U+200B> hidden\n<89 blank lines>\necho <900 spaces> end");
    has(run.told(1), ERROR, "said no", "yes, but 先问我");
    same("the number of hunks", run.stderr.match(/@@ -/g)?.length, 2);
    atMost("the lines on the screen", run.stderr.split("\n").length, 35);
  }),
  hardening("approves a prefix, by the flag or at a question", async (t) => {
    const script = ["touch a b", "mkdir c d", "mkdir c/e", "mkdir c f", "touch a > g"].map(
      (command) => bash(command),
    );
    script[3] = bash("mkdir c f -p");
    const flags = ["-p", "task", "--allow-prefix", "touch a"];
    const run = await t.start([...script, final("Done.")], flags, { terminal: true });
    for (const [i, answer] of ["p", "n", "n"].entries()) {
      await run.until(() => run.stderr.split("Allow?").length > i + 1);
      run.type(`${answer}\r`);
    }
    await run.closed;
    same("which exist", ["b", "d", "c/e", "f", "g"].filter(t.exists), ["b", "d", "f"]);
    const bad = await t.print([], ["--allow-prefix", "npm test; ls"]);
    has(bad.stderr, "--allow-prefix");
    same("the exit code", bad.code, 2);
  }),
];
