// Day 5's hardening: every change is known, can be taken back, and cannot cheat the gate.
import fs from "node:fs";
import { listFiles } from "../harness/course.ts";
import { final } from "../harness/tags.ts";
import type { Trial } from "../harness/trial.ts";
import { hardening, has, lacks, same } from "./check.ts";
import { bash, edit, write } from "./day3.ts";

const DONE = final("Done.");

// This is every name outside .git, with its mode and its bytes.
function tree(t: Trial): string[] {
  const names = fs.readdirSync(t.cwd, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => !/^\.git(\/|$)/.test(name))
    .sort()
    .map((name) => {
      const stats = fs.lstatSync(t.path(name));
      const link = stats.isSymbolicLink() ? fs.readlinkSync(t.path(name)) : "";
      return `${name} ${stats.mode.toString(8)} ${stats.isFile() ? t.read(name, "hex") : link}`;
    });
}

export const day5Changes = [
  hardening("/undo takes back what commands did, and leaves git as it was", async (t) => {
    t.write({
      ".gitattributes": "* text=auto\n",
      ".gitignore": "*.log\n",
      crlf: "a\r\nb\r\n",
      b: "b",
      dirty: "1",
      "dir/x": "x",
      "名\n字": "n",
      mode: "",
    });
    fs.chmodSync(t.path("b"), 0o600);
    fs.symlinkSync("b", t.path("link"));
    t.commit();
    t.write({ dirty: "stashed" });
    t.git("stash");
    t.write({ dirty: "staged", untracked: Buffer.of(0, 255) });
    t.git("add", "dirty");
    t.write({ dirty: "mine" });
    t.git("config", "core.fsmonitor", `touch ${t.home}/ran`);
    const gitFiles = () =>
      listFiles(t.path(".git")).map((name) => name + t.read(`.git/${name}`, "hex"));
    const before = [tree(t), gitFiles()];
    const commands = `echo x > crlf; rm b untracked dir/x 名*; rmdir dir; echo f > dir; echo y >> dirty; ln -sf crlf link; chmod 640 mode; mkdir -p new/deep; echo n > new/deep/n`;
    const script = [
      bash(commands),
      edit("dirty", "mine", "its") + write("also", "x"),
      DONE,
      "Because.",
    ];
    const run = await t.chat(script, ["work", "why?", "/diff", "/undo"], ["--yes"]);
    same("the files, and git's own", [tree(t), gitFiles()], before);
    has(
      run.stderr,
      /· changed b, crlf, /,
      /=== dirty\n@@.*-mine.*\+itsy/s,
      "=== b (deleted)",
      "(mode 644 to 640)",
      "not text",
    );
    same("whether git ran the program", t.exists("../ran"), false);
  }),
  hardening("/undo leaves alone what is the person's, ignored, or the only copy", async (t) => {
    t.write({
      ".gitignore": "*.log\nlocal\n",
      a: "a",
      b: "b",
      c: "c",
      local: "KEEP",
      "x.log": "ONLY",
    });
    t.commit();
    const first = bash(
      "echo 1 | tee -a a b; echo '*.log' > .gitignore; mv x.log moved; echo l > y.log",
    );
    const run = await t.chat(
      (_, i) => {
        if (i === 1) t.write({ c: "mine", b: "mine" });
        if (i === 2) t.write({ a: "mine" });
        return [first, bash("echo 2 >> b"), DONE][i];
      },
      ["work", "/undo"],
      ["--yes"],
    );
    const texts = ["a", "b", "c", "local", "moved", "y.log", ".gitignore"].map((name) =>
      t.read(name),
    );
    same("the files", texts, ["mine", "mine2\n", "mine", "KEEP", "ONLY", "l\n", "*.log\nlocal\n"]);
    has(run.stderr, "Left a alone", "Left b alone", "Left moved alone");
  }),
  hardening("/undo moves a folder back, and destroys no text that it never saw", async (t) => {
    t.write({ ".gitignore": "local\n", "src/a": "a", cfg: "tracked", local: "ONLY", big: "" });
    t.commit();
    fs.truncateSync(t.path("big"), 33 * 2 ** 20);
    const run = await t.chat(
      [bash("mv src lib; mv local cfg; mv big huge"), DONE],
      ["work", "/undo"],
      ["--yes"],
    );
    same("what is left", fs.readdirSync(t.cwd), [".git", ".gitignore", "cfg", "huge", "src"]);
    const rescue = /are saved in (.*)\./.exec(run.stderr)?.[1];
    same("the two texts", [t.read("cfg"), t.read(`${rescue}/cfg`)], ["tracked", "ONLY"]);
  }),
  hardening(
    "--protect holds across --continue, through a link, and against a shell's glob",
    async (t) => {
      t.write({ "unit/a": "a", "tests/b": "b" });
      fs.symlinkSync("../unit", t.path("tests/unit"));
      const flags = ["--yes", "--json", "--protect", "tests"];
      const first = await t.print([bash("rm unit/a"), DONE], flags);
      has(first.stdout, /"notCovered":"[^"]*not a git repository/);
      const again = await t.print([DONE], [...flags, "--continue"]);
      has(again.stdout, "tests/unit/a (removed)");
      const spilt = await t.run([DONE], ["--protect", "unit", "tests", "fix it"]);
      same("the exit codes", [first.code, again.code, spilt.code], [3, 3, 2]);
    },
  ),
  hardening("names a command's changes in --json, or says that it cannot know them", async (t) => {
    t.write({ "sub/a.test.js": "", "sub/same": "x", top: "" });
    const script = [bash("rm -f a.test.js; echo 1 >> ../top; printf x > same"), DONE];
    const outside = await t.chat([bash("touch made"), DONE], ["work", "/undo"], ["--yes"]);
    has(outside.stderr, /not known: .*not a git repository/, /Not undone: what commands changed/);
    t.commit();
    const run = await t.print(script, ["--yes", "--json", "--cwd", "sub"]);
    same("changedFiles", JSON.parse(run.stdout).changedFiles, ["a.test.js", t.path("top")]);
    lacks(run.stderr, "not known");
  }),
  hardening("does not ask git for the files in a turn that only reads", async (t) => {
    t.write({ a: "" });
    t.commit();
    const env = { GIT_TRACE: t.path("../trace") };
    await t.act(['<action tool="read_file">a</action>'], [], { env });
    lacks(t.read("../trace"), "ls-files");
    await t.act([bash("true")], ["--yes"], { env });
    has(t.read("../trace"), "ls-files");
  }),
  hardening("--protect rejects a claim while protected files differ, and names them", async (t) => {
    t.write({ "test/a": "a", "test/b": "b", "src/x.spec.js": "x", "package.json": "{}" });
    const flags = [
      "--yes",
      "--json",
      "--verify",
      "true",
      ...["test", "*.spec.js", "package.json"].flatMap((path) => ["--protect", path]),
    ];
    const cheat = bash(
      "rm test/a; echo > test/b; touch test/.c; echo >> src/x.spec.js; rm package.json",
    );
    const mend = bash(
      "printf a > test/a; printf b > test/b; rm test/.c; printf x > src/x.spec.js; printf {} > package.json; mkdir test/__pycache__; touch test/__pycache__/a",
    );
    const mended = await t.print([cheat, DONE, mend, DONE], flags);
    has(
      mended.told(2),
      "test/a (removed)",
      "test/b (changed)",
      "test/.c (added)",
      "src/x.spec.js (changed)",
      "package.json (removed)",
    );
    same("the exit code once they are back", mended.code, 0);
    const stubborn = await t.print([cheat, DONE], flags);
    same(
      "the exit code and verified",
      [stubborn.code, JSON.parse(stubborn.stdout).verified],
      [3, null],
    );
  }),
  hardening(
    "--protect sees what the check did, and what an earlier turn left behind",
    async (t) => {
      t.write({ a: "a", b: "b" });
      const byCheck = await t.print(
        [DONE],
        ["--verify", "rm -f b", "--protect", "b", "--protect", "nope"],
      );
      has(byCheck.stderr, "b (removed)", "nope matches no file");
      const run = await t.start(
        [bash("rm a"), DONE],
        ["--yes", "--protect", "a", "--max-steps", "1"],
        { terminal: true },
      );
      await run.enter("one");
      await run.enter("two");
      await run.until(/a \(removed\).*--max-steps/s);
      t.write({ a: "the person's new test" });
      await run.enter("three");
      await run.until(() => run.stderr.split("1 step").length > 3);
      same("the rejections", run.stderr.split("Gate:").length - 1, 1);
    },
  ),
];
