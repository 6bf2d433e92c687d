// Day 5: the gate, and what else lets a person walk away.
import { action, final } from "../harness/tags.ts";
import { core, hardening, has, lacks, newCore, promptNames, same, validHistory } from "./check.ts";
import { bash, edit, read, write } from "./day3.ts";
import { longTask } from "./day4.ts";

const VERIFY = ["--yes", "--verify", "grep -q fixed state || { echo STILL-$((6*7)); exit 1; }"];
const CLAIM = "All tests pass.";
const FIX = write("state", "fixed");
const todo = (items: string) => action("todo", { items });

export const day5 = [
  core(
    "step 1",
    "sends a false claim back with the evidence",
    "With `--verify COMMAND`, the program runs the command each time the model answers. If the command fails, the next message to the model contains its output. When it passes, the program prints the answer and exits with 0.",
    async (t) => {
      const run = await t.print([final(CLAIM), FIX, final("Now it is fixed.")], VERIFY);
      has(run.told(1), "STILL-42");
      same("stdout and the exit code", [run.stdout.trim(), run.code], ["Now it is fixed.", 0]);
    },
  ),
  core(
    "step 1",
    "never exits 0 while the check fails",
    "The first two rejections are sent to the model. The third ends the turn, with nothing on stdout and exit code 3. An answer with no tags must be verified too. The program runs the command even if the model has already run it.",
    async (t) => {
      const sneaky = [FIX, bash(VERIFY[2]), write("state", "broken")];
      for (const script of [
        [CLAIM],
        [bash("echo npm test"), final(CLAIM)],
        [...sneaky, final(CLAIM)],
      ]) {
        const { stdout, code, requests } = await t.print(script, VERIFY);
        same("stdout and the exit code", [stdout, code], ["", 3]);
        same("the number of requests", requests.length, script.length + 2);
      }
    },
  ),
  newCore(
    "step 2",
    "rejects an answer while a protected file differs",
    "With `--protect FILE`, the program rejects an answer if that file is changed or missing, even if the command would pass. The message names the file. When the file is restored, an answer can be accepted.",
    async (t) => {
      t.write({ "test.sh": "grep -q fixed state\n" });
      const script = [
        bash("echo true > test.sh"),
        final(CLAIM),
        bash("rm test.sh"),
        final(CLAIM),
        bash("echo grep -q fixed state > test.sh") + FIX,
        final("Now it is fixed."),
      ];
      const verify = "test ! -e test.sh || sh test.sh";
      const run = await t.print(script, ["--yes", "--verify", verify, "--protect", "test.sh"]);
      same("stdout and the exit code", [run.stdout.trim(), run.code], ["Now it is fixed.", 0]);
      for (const i of [2, 4]) has(run.told(i), "test.sh");
    },
  ),
  newCore(
    "step 3",
    "tells the model of the todo tool",
    "The system prompt names `todo`, and its parameter `items`.",
    (t) => promptNames(t, "todo", "items"),
  ),
  core(
    "step 3",
    "does not finish with open todos",
    "`todo(items)` takes the whole list, with lines such as `- [ ] open` and `- [x] done`. If the model has written a list in this turn and an item is still open, the program rejects the answer. The message names the open item.",
    async (t) => {
      const script = [
        todo("- [x] read\n- [ ] zebra"),
        final("Early."),
        todo("- [x] read\n- [x] zebra"),
        final("Done."),
      ];
      const run = await t.print(script);
      has(run.told(2), "zebra");
      same("stdout", run.stdout.trim(), "Done.");
    },
  ),

  hardening("in the REPL, gates only a turn that changed something", async (t) => {
    const run = await t.chat(
      [final("Hello."), write("a", "x"), final(CLAIM)],
      ["hi", "work"],
      VERIFY,
    );
    same("the number of requests", run.requests.length, 5);
    has(run.stderr, "withdrawn", "the check failed");
  }),
  hardening(
    "keeps todos through compaction and resume, and blocks only a turn that works",
    async (t) => {
      const pages = longTask(t, 30, Infinity) as Exclude<ReturnType<typeof longTask>, unknown[]>;
      const first = await t.print(
        (request, i) => (i ? pages(request, i) : todo("- [ ] zebra")),
        ["--context-window", "4000"],
      );
      same("the exit code", first.code, 3);
      const second = await t.chat(
        [final("Just an answer."), write("a", "x"), final(CLAIM)],
        ["hi", "work"],
        ["--continue", "--yes"],
      );
      has(second.requests[0].messages[1].content, "<summary", "- [ ] zebra");
      same("the message after the plain answer", second.told(1), "work");
      has(second.told(3), "- [ ] zebra");
    },
  ),
  hardening("warns at the third identical step, and stops at the fifth", async (t) => {
    const stuck = await t.print([read("none")]);
    lacks(stuck.told(2), "repeating");
    has(stuck.told(3), "repeating");
    same("requests and the exit code", [stuck.requests.length, stuck.code], [5, 3]);
    const told = await t.act(Array(6).fill(bash("echo x >> a; wc -l a")));
    has(told[5], "6 a");
  }),
  hardening("/undo takes back a turn, but not a file changed since", async (t) => {
    t.write({ a: "one\r\n", b: "one" });
    const changes =
      edit("a", "one", "two") + edit("a", "two", "three") + write("b", "two") + write("c", "new");
    const script = [changes, bash("echo mine > b"), final("Done."), final("Noted.")];
    const run = await t.chat(script, ["work on @b", "/undo", "/undo", "next"], ["--yes"]);
    same("the files", [t.read("a"), t.read("b"), t.exists("c")], ["one\r\n", "mine\n", false]);
    has(run.stderr, "Left b alone", "nothing to undo");
    has(run.told(3), "Restored a", "next");
    validHistory(run.requests[3].messages);
  }),
  hardening("--json prints one object, on failure too", async (t) => {
    const usage = { input: 900, cached: 800, output: 7 };
    const done = await t.print(
      [
        { text: FIX, usage },
        { text: final("Done."), usage },
      ],
      [...VERIFY, "--json"],
    );
    const { session, ...report } = JSON.parse(done.stdout);
    const total = { input: 1800, cached: 1600, output: 14 };
    same("the report", report, {
      status: "done",
      answer: "Done.",
      reason: null,
      verified: true,
      steps: 2,
      changedFiles: ["state"],
      refused: [],
      usage: total,
    });
    same(
      "whether the session's log exists",
      t.exists(`../.tagloop/sessions/${session}.jsonl`),
      true,
    );
    has(done.stderr, "2 steps · 1800 tokens in (1600 cached), 14 out");

    const runs = await Promise.all([
      t.print([CLAIM], ["--json", "--verify", "false"]),
      t.print([{ status: 401, body: "No." }], ["--json"]),
      t.print([], ["--json", "--colour"]),
    ]);
    const seen = runs.map(({ stdout, code }) => ({ ...JSON.parse(stdout), code }));
    same(
      "the failures",
      seen.map(({ status, answer, verified, code }) => `${status} ${answer} ${verified} ${code}`),
      ["unfinished null false 3", "error null null 1", "error null null 2"],
    );
  }),
  hardening("styles Markdown on a terminal, and only there", async (t) => {
    const answer =
      "# Title\nSome **bold** and `code`, 2 * 3 ** 4 #5 a/**/b/**\n  ```\n**raw**\n  ```\nend `";
    const [styled, piped] = await Promise.all([
      t.print([answer], [], { terminal: true }),
      t.print([answer]),
    ]);
    has(
      styled.stdout,
      "\x1b[1mTitle",
      "\x1b[1mbold\x1b",
      "\x1b[36mcode\x1b",
      "2 * 3 ** 4 #5 a/**/b/**",
      "**raw**",
      "end `\n",
    );
    same("piped stdout", piped.stdout, `${answer}\n`);
  }),
];
