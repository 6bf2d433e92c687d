// --attempts: the core, and then the hardening.
import { final } from "../harness/tags.ts";
import { core, hardening, has, lacks, same } from "./check.ts";
import { bash, edit, read, write } from "./day3.ts";
import { logPaths } from "./day4.ts";

const tries = (count: number, ...more: string[]) => {
  return [
    "--attempts",
    String(count),
    "--max-steps",
    "1",
    "--yes",
    "--verify",
    "grep -q right a",
    ...more,
  ];
};
const guess = (word: string) => edit("a", "start", word);

export const attempts = [
  core(
    '"Read the code"',
    "rolls back a failed attempt, and starts again with an empty context",
    "With `--attempts N`, if `--verify` fails at the end of an attempt, the program undoes that attempt's writes and starts the task again. The new request contains nothing from the failed attempt. The check also runs when the step limit is reached. If it passes, the changes stay, and the exit code is 0.",
    async (t) => {
      t.write({ a: "start" });
      const run = await t.print([guess("WRONG") + write("b", "x"), guess("right")], tries(3));
      lacks(run.requests[1].raw, "WRONG");
      same(
        "the exit code, the requests and the files",
        [run.code, run.requests.length, t.read("a"), t.exists("b")],
        [0, 2, "right", false],
      );
    },
  ),
  core(
    '"Read the code"',
    "varies the temperature, and keeps the last attempt if none passes",
    "With `--temperature 0`, the later attempts are sent with a higher temperature. If all N attempts fail, the last attempt's changes stay, and the exit code is 3.",
    async (t) => {
      t.write({ a: "start" });
      const run = await t.print([guess("one"), guess("two")], tries(2, "--temperature", "0"));
      same(
        "which requests vary",
        run.requests.map(({ body }) => Number(body.temperature) > 0),
        [false, true],
      );
      same("the exit code and the file", [run.code, t.read("a")], [3, "two"]);
    },
  ),
  hardening("logs every attempt, adds up their cost, and resumes from the last", async (t) => {
    t.write({ a: "start", ".gitignore": "cache/\n", "cache/x": "", mine: "1" });
    t.commit();
    t.write({ mine: "uncommitted" });
    const usage = { input: 500, cached: 0, output: 5 };
    const script = [bash("rm mine; echo WRONG > new"), guess("right")].map((text) => ({
      text,
      usage,
    }));
    const report = JSON.parse((await t.print(script, tries(3, "--json"))).stdout);
    same(
      "the report",
      [report.status, report.verified, report.steps, report.usage.input, report.changedFiles],
      ["done", true, 2, 1000, ["a"]],
    );
    same("the person's file", t.read("mine"), "uncommitted");
    has(t.read(logPaths(t)[0]), "WRONG", '"type":"attempt"');
    has((await t.run([], ["--show", "last"])).stdout, "in 2 attempts", "Attempt 2");
    lacks((await t.print(["Hi."], ["--continue"])).requests[0].raw, "WRONG");
  }),
  hardening("stops, with the attempt whole, if it cannot be taken back", async (t) => {
    t.write({ a: "start" });
    async function stopsFor(command: string, why: string): Promise<void> {
      const run = await t.print([bash(`echo x >> a; ${command}`)], tries(3));
      has(run.stderr, "Some of its changes cannot be undone", why);
      same("the exit code and the requests", [run.code, run.requests.length], [3, 1]);
    }
    await stopsFor("true", "not a git repository");
    t.commit();
    await stopsFor("git checkout -qb other", "HEAD");
    same("the file", t.read("a"), "startx\nx\n");
  }),
  hardening(
    "never takes what the check did to a protected file for the person's work",
    async (t) => {
      t.write({ a: "start", test: "1" });
      const run = await t.print(
        [guess("wrong"), guess("right")],
        tries(2, "--protect", "test", "--verify", "echo 2 > test; grep right a"),
      );
      has(run.stderr, "test (changed) is protected");
      same("the exit code", run.code, 3);
    },
  ),
  hardening("passes on advice about a malformed reply, but not the reply's idea", async (t) => {
    const malformed = {
      "must end with </new>": '<action tool="edit_file"><path>a</path><old>start</old><new>IDEA',
      'parameter "old" is missing':
        '<action tool="edit_file"><path>a</path><new>IDEA</new></action>',
      "Code in an answer changes no file": "Use this:\n```\nIDEA\n```",
    };
    for (const [advice, reply] of Object.entries(malformed)) {
      t.write({ a: "start" });
      const run = await t.print([reply, guess("IDEA"), guess("right")], tries(3));
      for (const later of [1, 2]) {
        has(run.told(later), advice);
        lacks(run.requests[later].raw, "IDEA");
        same("the start of the message", run.told(later).indexOf(run.told(0)), 0);
      }
    }
  }),
  hardening("forgets what an earlier attempt had read", async (t) => {
    t.write({ a: "start" });
    const script = [read("a"), write("a", "wrong"), write("a", "right"), final("Done.")];
    has((await t.print(script, tries(2, "--max-steps", "2"))).told(3), "not seen");
  }),
  hardening("needs -p and --verify, and a new session", async (t) => {
    for (const flags of [
      ["-p", "x"],
      ["--verify", "true"],
      ["-p", "x", "--verify", "true", "--continue"],
    ]) {
      const run = await t.run(["Hi."], ["--attempts", "2", ...flags]);
      same("the exit code", run.code, 2);
      has(run.stderr, flags.includes("--continue") ? "cannot go on" : "--attempts needs");
    }
  }),
  hardening("keeps a right fix from a model that then gets stuck", async (t) => {
    t.write({ a: "start" });
    const run = await t.print([guess("right")], tries(2, "--max-steps", "20"));
    same("the exit code and the file", [run.code, t.read("a")], [0, "right"]);
    lacks(run.stderr, "did not pass");
  }),
  hardening("goes on though the check has written an ignored file", async (t) => {
    t.write({ a: "start", ".gitignore": ".coverage" });
    t.commit();
    const flags = tries(2, "--verify", "echo >> .coverage; grep right a");
    same("the exit code", (await t.print([bash("ls"), guess("right")], flags)).code, 0);
  }),
];
