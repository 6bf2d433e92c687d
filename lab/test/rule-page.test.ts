// The page agrees with the files and with --json, however the session went.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { diff } from "../../kit/files/index.ts";
import { netDiffOf } from "../../kit/page/net-diff.ts";
import { has, lacks, same } from "../checks/check.ts";
import { bash, edit, read, write } from "../checks/day3.ts";
import { logPaths } from "../checks/day4.ts";
import { listFiles } from "../harness/course.ts";
import { seeded } from "../harness/random.ts";
import { bundleDays } from "../harness/stage.ts";
import { action, final } from "../harness/tags.ts";
import { TASK, withTrial } from "../harness/trial.ts";
import { seeds } from "./support/cases.ts";
import { changedOn, pageOf } from "./support/page.ts";

const programOf = await bundleDays();
const DONE = final("Done.");
const KILL = "kill -9 $PPID";

function check(name, run) {
  it(name, () =>
    withTrial(programOf(5), (t) => {
      t.write({ a: "one\n", b: "bee\n", c: "sea\n" });
      t.commit();
      return run(t);
    }),
  );
}

describe("the page", { concurrency: 4 }, () => {
  check("marks a kill, and lists what the killed turn changed", async (t) => {
    const killed = bash(`echo 2 > b; git add b; git rm -q c; ${KILL}`) + write("never", "x");
    await t.print([edit("a", "one", "two"), killed], ["--yes"]);
    const before = await pageOf(t);
    has(before.top, "was killed, or is still running", "Not known");
    has(before.steps, /bash.*started, with no result.*write_file.*never started/s);
    await t.run([DONE], ["-p", "Go on.", "--continue"]);
    const { top } = await pageOf(t);
    same("the files", changedOn(top), ["a", "b", "c"]);
    has(top, /Do the task.*was killed in the middle.*Go on.*Answered/s, "<ins>+2");
  });

  check("tells a check that was killed from an answer that was never checked", async (t) => {
    await t.print([DONE], ["--verify", KILL]);
    has((await pageOf(t)).steps, "The check started, and has no result");
    const log = t.read(logPaths(t)[0]);
    t.write({ "../cut": log.slice(0, log.indexOf('{"type":"check"')) });
    has((await pageOf(t, "../cut")).steps, "never checked");
  });

  check("shows a command's diff at its step, and the net diff on top", async (t) => {
    const answer = "Now `a<b` holds:\n```js\nx <y>\n```\nEnd.";
    const script = [edit("a", "one", "wrong"), bash("sed -i s/wrong/right/ a"), final(answer)];
    await t.print(script, ["--yes"]);
    const { top, steps } = await pageOf(t);
    has(steps, /Step 2.*<del>-wrong.*<ins>\+right/s);
    has(top, /<del>-one\n<\/del><ins>\+right/, /href="[^"]*">step 1<.*>step 2</);
    lacks(top, "wrong");
    has(top, "<code>a&lt;b</code>", "<pre>\n<code>x &lt;y></code></pre>End.");
    has(top, /<a href="#[^"]*-1-2"><title>step 2: about [\d,]+ tokens/, ">request<");
  });

  check("gives each turn its own task and result, and knows what /undo did", async (t) => {
    const script = [
      edit("a", "one", "two"),
      final("FIRST"),
      edit("b", "bee", "b"),
      final("SECOND"),
    ];
    await t.chat(script, ["task one", "task two", "/undo"], ["--yes"]);
    const { top } = await pageOf(t);
    has(top, /2 turns.*task one.*FIRST.*task two.*SECOND/s);
    same("the files", changedOn(top), ["a"]);
  });

  check("does not list a file that the user reverted before continuing", async (t) => {
    await t.print([edit("a", "one", "two") + edit("b", "bee", "b"), DONE], ["--yes"]);
    t.git("checkout", "a");
    await t.print([DONE], ["--continue"]);
    same("the files", changedOn((await pageOf(t)).top), ["b"]);
  });

  check("folds the attempts that were rolled back", async (t) => {
    const flags = ["--yes", "--attempts", "3", "--max-steps", "1", "--verify", "grep right a"];
    await t.print([edit("b", "bee", "x"), bash("rm c"), edit("a", "one", "right")], flags);
    const { top, steps } = await pageOf(t);
    has(steps, /<details class="rolled-back">.*Attempt 1: rolled back.*Attempt 2: rolled back/s);
    lacks(steps, "Attempt 3: rolled");
    same("the files", changedOn(top), ["a"]);
  });

  check("says that steps were dropped when no summary came", async (t) => {
    t.write({ long: "words\n".repeat(600) });
    const script = ({ messages }, i) => {
      if (/summar/i.test(messages[0].content)) return { status: 400, body: "NO-SUMMARY" };
      return i < 5 ? read("long", { offset: i + 1 }) : DONE;
    };
    await t.print(script, ["--context-window", "4000"]);
    const { steps } = await pageOf(t);
    has(steps, /were dropped[^<]*NO-SUMMARY/);
    lacks(steps, "were summarised");
  });

  check("names each subagent by its task, and links back", async (t) => {
    const both = ["Find x.", "Find y."].map((task) => action("delegate", { task })).join("");
    await t.print([both, DONE], ["--subagents"]);
    const { whole } = await pageOf(t);
    has(whole, ">Find x.</a>", ">Find y.</a>", /Back to step 1.*Back to step 1/s);
  });

  check("never gets the key, and neither does the log or the terminal", async (t) => {
    const key = 'sk-secret-"1234567890';
    const padded = `${"x".repeat(55)} ${key}`; // A row of the screen ends inside this key.
    const script = [write("new", padded), bash(`echo '${padded}' > b`), final(`It is ${key}.`)];
    const options = { env: { OPENAI_API_KEY: key }, terminal: true };
    const run = await t.start(script, ["--yes"], options);
    for (const line of [`Use ${key}`, "/diff", "/exit"]) await run.enter(line);
    await run.closed;
    const json = await t.run([final(key)], ["-p", `${"x".repeat(50)} ${key}`, "--json"], options);
    const stored = listFiles(t.path("../.tagloop")).map((name) => t.read(`../.tagloop/${name}`));
    // The terminal itself repeats what the user types.
    const printed = [run.stdout, run.stderr.replace(`Use ${key}`, ""), json.screen];
    for (const text of [...stored, ...printed, (await pageOf(t)).whole]) lacks(text, "sk-secret");
    same("the answer", run.stdout, "It is [masked-key].\n");
    has(run.requests[0].messages[1].content, key);
  });

  check("keeps a quotation mark from ending an attribute", async (t) => {
    await t.print([DONE]);
    const name = '../x" onclick="y.jsonl';
    t.write({ [name]: t.read(logPaths(t)[0]) });
    const { whole } = await pageOf(t, name);
    has(whole, 'id="x&quot; onclick=&quot;y"');
    lacks(whole, '" onclick');
  });

  check("is an error if it does not fit on the disk, and so is an answer", async (t) => {
    await t.print([DONE]);
    // A limit on file size fails a write part way, as a full disk does.
    const onFullDisk =
      'trap "" XFSZ; head -c 102399 /dev/zero > out; ulimit -f 100; exec "$@" >> out';
    const wrapper = ["bash", "-c", onFullDisk, "-"];
    for (const flags of [
      ["--show", "last"],
      ["-p", TASK],
      ["-p", TASK, "--json"],
    ]) {
      const run = await t.run([DONE], flags, { wrapper });
      has(run.stderr, "Cannot write the output");
      same("the exit code", run.code, 3);
    }
  });
});

it("the diffs of many edits join into the diff from the first version to the last", () => {
  const bytesOf = (lines) => Buffer.from(lines.map((line) => `${line}\n`).join(""));
  const changedRows = (text = "") => text.split("\n").filter((row) => /^[-+]/.test(row));
  for (const seed of seeds(20)) {
    const random = seeded(seed);
    const versions = [Array.from({ length: random.pick([0, 3, 40]) }, (_, i) => `line ${i}`)];
    const chain = [];
    for (let n = 0; n < 4; n++) {
      let next = versions[n];
      for (let hunk = 0; hunk < 2; hunk++) {
        const added = Array.from({ length: random.below(3) }, (_, i) => `-new ${n} ${hunk} ${i}`);
        next = next.toSpliced(random.below(next.length + 1), random.below(4), ...added);
      }
      versions.push(next);
      const { text } = diff(bytesOf(versions[n]), bytesOf(next));
      chain.push({ path: "a", before: `${n}`, after: `${n + 1}`, diff: text });
    }
    const expected = diff(bytesOf(versions[0]), bytesOf(versions[4])).text;
    assert.deepEqual(changedRows(netDiffOf(chain)), changedRows(expected), `SEED=${seed}`);
  }
});

it("diffs are not joined if the result would need lines that they do not show", () => {
  const lines = (word, count) => Array.from({ length: count }, (_, i) => `${word} ${i}\n`).join("");
  const [big, small] = [lines("big", 20), lines("small", 10)];
  const versions = [big + small, small, small + big].map((text) => Buffer.from(text));
  const chain = [0, 1].map((n) => {
    return { before: `${n}`, after: `${n + 1}`, diff: diff(versions[n], versions[n + 1]).text };
  });
  assert.equal(netDiffOf(chain), undefined);
});
