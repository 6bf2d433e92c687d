// Day 4's hardening: the view stays inside the window, whatever the server and the model do.
import { final } from "../harness/tags.ts";
import { type Run, TASK, type Trial } from "../harness/trial.ts";
import { atMost, hardening, has, lacks, same, validHistory } from "./check.ts";
import { read } from "./day3.ts";
import { logPaths, longTask, OVERFLOW } from "./day4.ts";

const STEPS = 300;
const LIMIT_BYTES = 8000 * 3; // the endpoint's window: 8,000 tokens of three bytes

async function runLongTask(t: Trial, window: number, summary?: string): Promise<Run> {
  const flags = ["--context-window", String(window), "--max-steps", String(STEPS + 1)];
  const run = await t.print(longTask(t, STEPS, LIMIT_BYTES, summary), flags);
  same("stdout and the exit code", [run.stdout, run.code], ["Done.\n", 0]);
  has(run.requests[run.requests.length - 1].raw, TASK, `PAGE-${STEPS}.`);
  same(
    "the pages in the log",
    t.read(logPaths(t)[0]).match(/"observation".*PAGE-\d+/g)?.length,
    STEPS,
  );
  for (const { messages } of run.requests) {
    validHistory(messages);
    for (const [i, { role, content }] of messages.entries()) {
      const page = role === "assistant" && /<path>p(\d+)/.exec(content)?.[1];
      if (page) has(messages[i + 1].content, `PAGE-${page}.`);
    }
  }
  return run;
}

export const day4Window = [
  hardening(
    "finishes 300 steps in 8,000 tokens, only ever extending the last request",
    async (t) => {
      const { requests, stderr } = await runLongTask(t, 8000);
      lacks(stderr, "refused");
      has(requests[requests.length - 1].raw, "Pages were read.");
      const isSummary = (i: number) => /summar/i.test(requests[i].messages[0].content);
      for (let i = 1; i < requests.length; i++) {
        if (isSummary(i) || isSummary(i - 1)) continue;
        same(
          `whether request ${i} extends the last`,
          requests[i].raw.startsWith(requests[i - 1].raw.slice(0, -2)),
          true,
        );
      }
    },
  ),
  hardening("finishes them when summaries come back empty", async (t) => {
    has((await runLongTask(t, 8000, "")).stderr, "dropped");
  }),
  hardening("finishes them when the real window is smaller than it was told", async (t) => {
    has((await runLongTask(t, 128_000)).stderr, "refused");
  }),
  hardening(
    "cuts one step's observations to a quarter of the window, in the view only",
    async (t) => {
      t.write({ a: `${"a\n".repeat(3000)}MIDDLE${"a\n".repeat(3000)}`, b: "汉\n".repeat(3000) });
      const [told] = await t.act([read("a") + read("b")], ["--context-window", "4000"]);
      atMost("their bytes", Buffer.byteLength(told), 3200);
      has(told, /cut.*<\/observation>.*cut.*<\/observation>/s);
      has(t.read(logPaths(t)[0]), "MIDDLE");
    },
  ),
  hardening("recovers when the newest step alone is far denser than it reckoned", async (t) => {
    t.write({ a: "1234\n".repeat(2000) });
    const run = await t.print(({ raw }, i) => {
      if (raw.split("1234").length > 100) return OVERFLOW;
      return i === 0 ? read("a") : final("Done.");
    });
    same("stdout", run.stdout, "Done.\n");
  }),
  hardening("gives up clearly on a task that can never fit", async (t) => {
    const { stderr, code, requests } = await t.print([OVERFLOW]);
    has(stderr, "maximum context length", "cannot be made smaller");
    same("the exit code and requests", [code, requests.length], [1, 1]);
  }),
  hardening("keeps the view whole when the endpoint refuses everything for a while", async (t) => {
    await t.chat([final("A1")], ["zebra", "two"]);
    await t.print([OVERFLOW], ["--continue"]);
    has((await t.print(["Hi."], ["--continue"])).requests[0].raw, "zebra");
  }),
  hardening("believes the server's count, and warns when that looks truncated", async (t) => {
    t.write({ a: "word ".repeat(1000) });
    const counted = (input: number) => [
      { text: read("a"), usage: { input, cached: 0, output: 1 } },
    ];
    const flags = ["--context-window", "20000", "--max-steps", "4"];
    has((await t.print(counted(17_000), flags)).stderr, "Summarising");
    has((await t.print(counted(500), flags)).stderr, "may be dropping");
  }),
  hardening("stops asking for usage when a server objects", async (t) => {
    const objection = { status: 422, body: { message: { detail: [{ loc: ["stream_options"] }] } } };
    const { requests, code } = await t.print([objection, "Hi."]);
    same(
      "who was asked for usage",
      [...requests.map(({ body }) => "stream_options" in body), code],
      [true, false, 0],
    );
  }),
  hardening("/compact summarises now, and /context shows the result", async (t) => {
    const script = [final("A1"), final("A2"), "THE GIST", final("A3")];
    const run = await t.chat(script, ["/compact", "zebra", "two", "/compact", "/context", "three"]);
    has(
      run.stderr,
      "Nothing to compact",
      /[1-9]\d* +summary/,
      /\d+ +system prompt/,
      /\[#+S.*\.{40}\]/,
    );
    has(run.requests[3].raw, "THE GIST", "wrote: zebra", "A2", "three");
    lacks(run.requests[3].raw, "A1");
    validHistory(run.requests[3].messages);
  }),
];
