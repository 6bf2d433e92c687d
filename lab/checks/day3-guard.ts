// Day 3's hardening: permissions, and the person who grants them.
import { symlinkSync } from "node:fs";
import { action, final } from "../harness/tags.ts";
import { ERROR, hardening, has, lacks, same } from "./check.ts";
import { bash, edit, read, write } from "./day3.ts";

const KEY = "test-key-0123456789";

export const day3Guard = [
  hardening("cannot leave by .., by a link or by a sibling's prefix", async (t) => {
    t.write({ "../work-secrets/a": "PRIVATE" });
    symlinkSync("../work-secrets", t.path("link"));
    symlinkSync("../work-secrets/new", t.path("dangling"));
    const paths = ["x/../../work-secrets/a", "link/a", `${t.cwd}-secrets/a`];
    const tries = paths.flatMap((path) => [
      read(path),
      edit(path, "PRIVATE?", ""),
      write(path, "x"),
    ]);
    const told = await t.act([
      ...tries,
      write("dangling", "x"),
      action("search", { pattern: ".", path: "link" }),
      action("search", { pattern: "." }),
    ]);
    for (const text of told.slice(0, -1)) has(text, ERROR, "outside");
    lacks(told.join(), "PRIVATE");
    same("the folder outside", [t.read("link/a"), t.exists("link/new")], ["PRIVATE", false]);
  }),
  hardening("keeps .env from read_file, search and cat", async (t) => {
    t.write({ ".env": "TOKEN=PRIVATE", ".env.example": "TOKEN=SAMPLE" });
    symlinkSync(".env", t.path("harmless"));
    const searches = [{ path: "." }, { path: ".env" }].map((args) =>
      action("search", { pattern: "TOKEN", ...args }),
    );
    const told = await t.act([
      read(".env"),
      read("harmless"),
      bash("cat .env"),
      edit(".env", "TOKEN?", ""),
      ...searches,
      read(".env.example"),
    ]);
    lacks(told.join(), "PRIVATE");
    has(told[6], "SAMPLE");
  }),
  hardening("keeps our key out of `env`, and masks it in output", async (t) => {
    t.write({ notes: `key: ${KEY}` });
    const env = { OPENAI_API_KEY: KEY, COPY: KEY };
    const told = await t.act([bash("env; echo [$OPENAI_API_KEY$COPY]"), read("notes")], ["--yes"], {
      env,
    });
    has(told[0], "PATH=", "[]");
    has(told[1], "key: [masked-key]");
    await t.act([write("notes", "key: [masked-key]\nmore")], ["--yes"], { env });
    same("the file, after the model wrote back what it read", t.read("notes"), `key: ${KEY}`);
    lacks(told.join(), KEY);
  }),
  hardening("--allow approves one exact command, and nothing chained to it", async (t) => {
    const commands = [
      "touch a",
      "touch a; touch b",
      "touch a && touch b",
      "touch a\ntouch b",
      "touch a b",
    ];
    await t.act(
      commands.map((command) => bash(command)),
      ["--allow", "touch a"],
    );
    same("which files exist", [t.exists("a"), t.exists("b")], [true, false]);
  }),
  hardening("--cwd moves the workspace, and --yes does not cover .git", async (t) => {
    t.write({ "inner/.git/config": "" });
    await t.act([write("a", "x"), write(".git/config", "x")], ["--yes", "--cwd", "inner"]);
    same("the files", [t.read("inner/a"), t.read("inner/.git/config")], ["x", ""]);
  }),
  hardening(
    "shows a diff, takes yes, no and always, and ignores what was typed ahead",
    async (t) => {
      t.write({ a: "one\n" });
      const script = [
        edit("a", "one", "early"),
        edit("a", "one", "two"),
        write("b", "x"),
        write("c", "x"),
        bash("touch d"),
        final("Done."),
      ];
      // A busy machine stalls the program just as it starts to read the keyboard.
      const stall = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200)";
      const preload = `process.stdin.once("resume", () => ${stall});`;
      const run = await t.start(script, ["-p", "task"], { terminal: true, preload });
      run.type("y\ry");
      for (const [i, answer] of ["", "y", "a", "n"].entries()) {
        await run.until(() => run.stderr.split("Allow?").length > i + 1);
        run.type(`${answer}\r`);
      }
      await run.closed;
      has(run.stderr, "-one", "+two", "touch d");
      has(run.told(1), ERROR, "said no");
      same("the files", [t.read("a"), t.exists("c"), t.exists("d")], ["two\n", true, false]);
    },
  ),
  hardening("does not overwrite what the person changed while being asked", async (t) => {
    t.write({ a: "one\n" });
    const run = await t.start([edit("a", "one", "two"), final("Done.")], ["-p", "task"], {
      terminal: true,
    });
    await run.until(/Allow\?/);
    t.write({ a: "one\nmine\n" });
    run.type("y\r");
    await run.closed;
    same("the file", t.read("a"), "one\nmine\n");
  }),
  hardening("takes a pasted block as one message", async (t) => {
    const run = await t.start(["Hi."], [], { terminal: true });
    run.type("\x1b[200~one\r\r  two\r/exit\x1b[201~ end\r");
    await run.until(() => run.requests.length);
    same("the message", run.told(0), "one\n\n  two\n/exit end");
  }),
  hardening("shows a line for each action, and the answer without its tags", async (t) => {
    const script = [`<think>Hm.</think>Looking.\n${read("a.txt")}`, final("Is `</final>` < `f()`")];
    const { stdout, stderr } = await t.chat(script, ["task"]);
    same("stdout", stdout, "Looking.\nIs `</final>` < `f()`\n");
    has(stderr, "read_file a.txt");
  }),
];
