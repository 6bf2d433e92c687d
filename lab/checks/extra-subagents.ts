// --subagents: the core, and then the hardening.
import { once } from "node:events";
import type { ServerResponse } from "node:http";
import type { Request } from "../harness/scripted.ts";
import { action, call, final } from "../harness/tags.ts";
import { TASK } from "../harness/trial.ts";
import { atMost, core, ERROR, hardening, has, lacks, same } from "./check.ts";
import { read, write } from "./day3.ts";

const FLAGS = ["--subagents", "--yes"];
const delegate = (task: string) => action("delegate", { task });
const isOfParent = ({ messages }: Request) => messages[1].content.startsWith(TASK);

export const subagents = [
  core(
    '"Read the code"',
    "keeps a subagent's reading out of the parent's view",
    "With `--subagents`, the system prompt lists the tool `delegate`, which takes a `task`. The tool starts a new conversation with that task, and with none of the parent's messages. The parent's observation is the subagent's answer. The parent never sees what the subagent read.",
    async (t) => {
      t.write({ a: "HAYSTACK" });
      const run = await t.print(
        [delegate("Find it."), read("a"), final("NEEDLE"), final("Found.")],
        FLAGS,
      );
      has(run.requests[0].raw, "delegate");
      has(run.requests[1].raw, "Find it.");
      lacks(run.requests[1].raw, TASK);
      has(run.told(2), "HAYSTACK");
      has(run.requests[3].raw, TASK, "NEEDLE");
      lacks(run.requests[3].raw, "HAYSTACK");
    },
  ),
  core(
    '"Read the code"',
    "lets a subagent neither write nor delegate",
    "If a subagent calls `write_file` or `delegate`, it gets an error, even if the parent has `--yes`.",
    async (t) => {
      const run = await t.print(
        [delegate("Try."), write("a", "x"), delegate("Deeper."), final("No.")],
        FLAGS,
      );
      for (const step of [2, 3]) has(run.told(step), ERROR);
      same("whether the file exists", t.exists("a"), false);
    },
  ),
  hardening(
    "counts a subagent's tokens, shows its steps, and never continues its log",
    async (t) => {
      const usage = { input: 500, cached: 0, output: 5 };
      const script = [
        delegate("Look."),
        action("search", { pattern: "ZEBRA" }),
        { text: final("None."), usage },
      ];
      const run = await t.print(script, [...FLAGS, "--json"]);
      same("the tokens", JSON.parse(run.stdout).usage.input, 1000);
      has(run.stderr, "subagent 1: * search ZEBRA");
      const { stdout } = await t.run([], ["--show", "last"]);
      has(stdout, "ZEBRA", "1000 tokens in", /href="#([\w-]+)".*<article id="\1"/s);
      lacks((await t.chat([], ["/sessions"])).stderr, "Look.");
    },
  ),
  hardening("gives a subagent the parent's model, key, effort and format", async (t) => {
    const env = { OPENAI_API_KEY: "sk-1234567890", TAGLOOP_VERIFY: "true" };
    const flags = [
      ...FLAGS,
      "--native",
      "--model",
      "other",
      "--effort",
      "low",
      "--temperature",
      "0",
    ];
    const run = await t.print([call("x", "delegate", { task: "Look." }), "Hi."], flags, { env });
    const { body, headers, raw } = run.requests[1];
    same(
      "its settings",
      [body.model, body.reasoning_effort, body.temperature, headers.authorization],
      ["other", "low", 0, "Bearer sk-1234567890"],
    );
    has(raw, '"tools":', "read-only mode");
    lacks(raw, "delegate", "will be checked");
  }),
  hardening("runs four at once, and no more", async (t) => {
    let [started, answered, most] = [0, 0, 0];
    let letGo = () => {};
    const fourHaveStarted = new Promise<void>((resolve) => (letGo = resolve));
    const run = await t.print(async (request, index) => {
      if (index === 0) return [1, 2, 3, 4, 5, 6].map((n) => delegate(`Job ${n}`)).join("");
      if (isOfParent(request)) return final("Done.");
      started++;
      most = Math.max(most, started - answered);
      if (started === 4) setTimeout(letGo, 500); // A fifth would arrive meanwhile.
      await fourHaveStarted;
      answered++;
      return final(request.messages[1].content.slice(0, 5));
    }, FLAGS);
    atMost("the subagents at once", most, 4);
    has(run.told(-1), /Job 1.*Job 2.*Job 3.*Job 4.*Job 5.*Job 6/s);
  }),
  hardening("ends a subagent when the parent is stopped or killed", async (t) => {
    for (const signal of ["SIGINT", "SIGKILL"] as const) {
      let hungUp: Promise<unknown> | undefined;
      const handle = (response: ServerResponse) => {
        hungUp = once(response, "close", { signal: AbortSignal.timeout(30_000) });
      };
      const run = await t.start([delegate("Wait."), { handle }], ["-p", TASK, ...FLAGS]);
      await run.until(() => hungUp);
      run.child.kill(signal);
      await Promise.all([hungUp, run.closed]);
      has((await t.run([], ["--show", "last"])).stdout, /<article.*<article/s);
      has((await t.print(["Hi."], ["--continue"])).requests[0].raw, TASK, "delegate");
    }
  }),
];
