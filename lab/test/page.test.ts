// --show, and what the log and --json keep for someone who has walked away.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { has, lacks, same } from "../checks/check.ts";
import { bash, edit, read } from "../checks/day3.ts";
import { logPaths } from "../checks/day4.ts";
import { LONG_TASK, readReports, reports, WINDOW_TOKENS } from "../demo/long-task.ts";
import { ROOT } from "../harness/course.ts";
import { bundleDays } from "../harness/stage.ts";
import { final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";
import { changedOn } from "./support/page.ts";

const programOf = await bundleDays();
const DONE = final("Done.");
const check = (name, run) => it(name, () => withTrial(programOf(5), run));
const recordsOf = (t) =>
  t
    .read(logPaths(t)[0])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const show = (t, id = "last", options = {}) =>
  t.run([], ["--show", id], { ...options, env: { OPENAI_MODEL: undefined, ...options.env } });

describe("--show", { concurrency: 4 }, () => {
  check("puts the facts first, and then each step, with no model set", async (t) => {
    t.write({ a: "one\n" });
    const usage = { input: 900, cached: 100, output: 7 };
    const script = [
      `Let me see.${read("a")}${bash("rm -rf b")}`,
      edit("a", "one", "two"),
      { text: DONE, usage },
    ];
    await t.print(script, ["--yes", "--verify", "echo 7 passed"]);
    const { code, stdout } = await show(t);
    const [top, steps] = stdout.split("</header>");
    has(
      top,
      "Do the task.",
      "the check passed",
      "scripted-model",
      "900 tokens in",
      "<code>a</code>",
      "rm -rf b",
      "<svg",
    );
    has(steps, "Let me see.", "<del>-one", "<ins>+two", "7 passed", "You are a coding agent");
    same("the exit code", code, 0);
    const id = JSON.parse((await t.print([DONE], ["--json", "--continue"])).stdout).session;
    same(
      "the page by its path",
      (await show(t, logPaths(t)[0])).stdout,
      (await show(t, id)).stdout,
    );
  });

  check("keeps all text as text, and our key out", async (t) => {
    const trap = `"><img src=x onerror=alert(1)></pre></title><script>alert(1)</script>`;
    const env = { OPENAI_API_KEY: "sk-secret-1234567890" };
    const text = `${trap} ${env.OPENAI_API_KEY}`;
    t.write({ a: `${text}\n`, "AGENTS.md": text });
    const script = [
      read("a") + read(`/${trap}`),
      edit("a", "alert(1)>", trap),
      { text: final(text), reasoning: text },
    ];
    await t.run(script, ["-p", text, "--yes", "--model", trap, "--verify", `echo '${text}'`], {
      env,
    });
    const { stdout } = await show(t, "last", { env });
    has(stdout, "&lt;img src=x", "[masked-key]", "default-src 'none'");
    lacks(stdout, "<img", "sk-secret", "<script>alert", / (src|href)="(?!#)/);
  });

  check("logs enough to rebuild each request, across summaries and a resume", async (t) => {
    t.write(reports());
    const flags = ["--context-window", String(WINDOW_TOKENS)];
    const first = await t.chat(readReports(), [LONG_TASK], flags);
    const second = await t.print([DONE], ["--continue", ...flags]);
    const sent = [...first.requests, ...second.requests].map(({ messages }) => messages);
    const rebuilt = [];
    const records = recordsOf(t);
    for (const { system, same, added } of records.filter(({ type }) => type === "request")) {
      const [lastSystem, ...last] = rebuilt.at(-1) ?? [];
      rebuilt.push([
        system ? { role: "system", content: system } : lastSystem,
        ...last.slice(0, same),
        ...added,
      ]);
    }
    assert(records.some(({ type }) => type === "summary"));
    assert.deepEqual(
      rebuilt,
      sent.filter(([system]) => !system.content.startsWith("You summarise")),
    );
    assert(records.findLast(({ type }) => type === "request").added.length <= 2);
  });

  check("grows no faster than the log", async (t) => {
    const sizes = [];
    for (const count of [20, 200]) {
      const replies = Array.from({ length: count }, (_, i) => read("a", { limit: i + 1 }));
      t.write({ a: "one\n" });
      const { stdout } = await t.print([...replies, DONE], ["--max-steps", "300", "--json"]);
      const log = logPaths(t).find((path) => path.includes(JSON.parse(stdout).session));
      sizes.push({ log: fs.statSync(log).size, page: (await show(t, log)).stdout.length });
    }
    assert(
      sizes[1].log < sizes[0].log * 10 && sizes[1].page < sizes[0].page * 10,
      JSON.stringify(sizes),
    );
  });

  check("shows each release's log, with what it lacks left out", async (t) => {
    for (const name of ["session-v1.jsonl", "session-v1-44e369e.jsonl"]) {
      const { code, stdout } = await show(t, join(ROOT, "lab/test/fixtures", name));
      has(stdout, "Step 1", "edit_file", "<svg");
      lacks(
        stdout.split("<script>")[0],
        "undefined",
        "NaN",
        "<dt>Model",
        "<dt>Changed",
        "was sent",
      );
      same("the exit code", code, 0);
    }
  });

  check("shows a log of 14988d2, in which a killed turn left only its edits", async (t) => {
    const { stdout } = await show(t, join(ROOT, "lab/test/fixtures/session-v1-14988d2.jsonl"));
    same("the files", changedOn(stdout), ["a", "b"]);
    has(stdout, "was killed in the middle", "<ins>+two", "the check passed");
  });

  check("shows a killed run with a torn line, and refuses what is no log", async (t) => {
    has((await show(t)).stderr, "no session");
    await t.print([bash("true"), DONE], ["--yes"]);
    const log = t.read(logPaths(t)[0]);
    t.write({ torn: log.slice(0, log.indexOf('{"type":"observation"') + 9), other: "hello" });
    has((await show(t, "torn")).stdout, "was killed", "is torn", "no result");
    for (const id of ["other", "absent", "."]) same(id, (await show(t, id)).code, 2);
  });

  check("writes a file, and names it, if stdout is a terminal", async (t) => {
    await t.print([DONE]);
    const { stdout } = await show(t, "last", { terminal: true });
    has(t.read(/\/.*\.html/.exec(stdout)[0]), "<!doctype html>");
  });
});

describe("--json", { concurrency: 4 }, () => {
  check("lists what did not run, and why", async (t) => {
    const run = await t.print(
      [bash("false"), bash("touch a") + bash("touch b"), DONE],
      ["--json", "--allow", "false"],
    );
    const { refused } = JSON.parse(run.stdout);
    same(
      "the subjects",
      refused.map(({ tool, subject }) => `${tool} ${subject}`),
      ["bash touch a", "bash touch b"],
    );
    for (const { reason } of refused) has(reason, "needs approval");
  });

  check("gives a short reason, which names no file that has gone", async (t) => {
    const run = await t.print([DONE], ["--json", "--verify", "seq 20000; false"]);
    same(
      "the reason",
      JSON.parse(run.stdout).reason,
      "The gate rejected the answer. Not finished: `seq 20000; false` fails.",
    );
  });

  check("runs the check once at the step cap, open todos or not", async (t) => {
    const script = [`<action tool="todo"><items>- [ ] More</items></action>${bash("touch done")}`];
    for (const [name, verified] of [
      ["done", true],
      ["absent", false],
    ]) {
      const run = await t.print(script, [
        "--json",
        "--yes",
        "--max-steps",
        "1",
        "--verify",
        `echo >> runs; test -e ${name}`,
      ]);
      same(
        "the exit code, and verified",
        [run.code, JSON.parse(run.stdout).verified],
        [3, verified],
      );
    }
    same("the runs", t.read("runs"), "\n\n");
  });
});
