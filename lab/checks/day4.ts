// Day 4's core, and what it adds to the prompt.
import { readdirSync, symlinkSync } from "node:fs";
import type { Script } from "../harness/scripted.ts";
import { final } from "../harness/tags.ts";
import { TASK, type Trial } from "../harness/trial.ts";
import {
  atMost,
  core,
  ERROR,
  hardening,
  has,
  lacks,
  newCore,
  same,
  validHistory,
} from "./check.ts";
import { bash, read } from "./day3.ts";

const SESSIONS = "../.tagloop/sessions";

export function logPaths(t: Trial): string[] {
  const names = t.exists(SESSIONS) ? readdirSync(t.path(SESSIONS)) : [];
  return names
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => t.path(`${SESSIONS}/${name}`));
}

export const OVERFLOW = {
  status: 400,
  body: { error: { message: "This model's maximum context length is exceeded." } },
};

// Reads pages 1 to `steps` and then answers, but refuses any request over `limit` bytes.
export function longTask(
  t: Trial,
  steps: number,
  limit: number,
  summary = "Pages were read.",
): Script {
  for (let page = 1; page <= steps; page++)
    t.write({ [`p${page}`]: `PAGE-${page}.\n${"word 汉字\n".repeat(60)}` });
  let step = 0;
  return ({ messages }) => {
    if (Buffer.byteLength(messages.map(({ content }) => content).join("")) > limit) return OVERFLOW;
    if (/summar/i.test(messages[0].content)) return summary;
    return ++step <= steps ? read(`p${step}`) : final("Done.");
  };
}

export const day4 = [
  core(
    "step 1",
    "logs every step",
    "Each run writes one file, `~/.tagloop/sessions/*.jsonl`. Each line is JSON. Together the lines contain the task, the replies and the observations.",
    async (t) => {
      await t.act([bash("echo $((6*7))00")]);
      same("the number of logs", logPaths(t).length, 1);
      const records = t
        .read(logPaths(t)[0])
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
      has(JSON.stringify(records), TASK, "6*7", "4200", "Done.");
    },
  ),
  newCore(
    "step 2",
    "logs an action before it runs",
    "If the program is killed during a command, `--continue` does not run that command again. The program tells the model that the result is `uncertain`, using that word.",
    async (t) => {
      await t.print([bash("echo once >> effects; kill -9 $PPID")], ["--yes"]);
      const { requests } = await t.print(["Hi."], ["--yes", "--continue"]);
      has(JSON.stringify(requests[0].messages.slice(1)), /uncertain/i);
      same("the command's effects", t.read("effects"), "once\n");
    },
  ),
  core(
    "step 2",
    "goes on with --continue",
    "With `--continue`, the first request contains the previous run's task, observations and answer. Without `--continue`, it contains none of them.",
    async (t) => {
      await t.act([bash("echo $((6*7))00")]);
      has(
        (await t.run(["Hi."], ["--continue", "-p", "Next."])).requests[0]?.raw ?? "",
        TASK,
        "4200",
        "Done.",
        "Next.",
      );
      lacks((await t.run(["Hi."], ["-p", "Other."])).requests[0].raw, TASK);
    },
  ),
  core(
    "step 3",
    "keeps a long task inside the window",
    "The model reads 40 files of 1 kB, with `--context-window 4000` and the default limit of 50 steps. The server refuses any request with more than 16,000 bytes of messages, and the task must still finish. The last request contains the exact task and the newest observation. The log still contains the first observation. Our scripted model recognises a request for a summary by the letters `summar` in its system prompt, so no other system prompt may contain them.",
    async (t) => {
      const run = await t.print(longTask(t, 40, 16_000), ["--context-window", "4000"]);
      same("stdout", run.stdout.trim(), "Done.");
      has(run.requests[run.requests.length - 1].raw, TASK, "PAGE-40.");
      has(t.read(logPaths(t)[0]), "PAGE-1.");
    },
  ),
  newCore(
    "step 3",
    "summarises before the endpoint refuses",
    "In the same kind of task, no request has more than 16,000 bytes of messages. The request of each step contains the task and the newest observation. The last request also contains the text of a summary.",
    async (t) => {
      const { requests } = await t.print(longTask(t, 20, Infinity), ["--context-window", "4000"]);
      const texts = requests.map(({ messages }) => messages.map(({ content }) => content).join(""));
      atMost(
        "the largest request",
        Math.max(...texts.map((text) => Buffer.byteLength(text))),
        16_000,
      );
      has(texts[texts.length - 1], "Pages were read.");
      const steps = requests.filter(({ messages }) => !/summar/i.test(messages[0].content));
      for (const [i, { raw }] of steps.entries()) has(raw, TASK, i > 0 ? `PAGE-${i}.` : TASK);
    },
  ),
  newCore(
    "step 3",
    "resumes a session that was summarised",
    "After those 40 reads, a run with `--continue` gets an answer from the same server. Its last request contains the new task.",
    async (t) => {
      const flags = ["--context-window", "4000"];
      await t.print(longTask(t, 40, 16_000), flags);
      const run = await t.run(longTask(t, 0, 16_000), [...flags, "--continue", "-p", "Next."]);
      same("stdout", run.stdout.trim(), "Done.");
      has(run.requests[run.requests.length - 1].raw, "Next.");
    },
  ),
  newCore(
    "step 4",
    "puts rules and an index of skills in the prompt",
    "The system prompt contains all of `AGENTS.md`. For each file `.agents/skills/NAME/SKILL.md`, it contains the path and the text of the `description:` line, but not the rest of the file.",
    async (t) => {
      const path = ".agents/skills/ship/SKILL.md";
      t.write({
        "AGENTS.md": "Indent with tabs.\n",
        [path]: "---\nname: ship\ndescription: How to release\n---\nBODY\n",
      });
      const prompt = (await t.print(["Hi."])).requests[0].messages[0].content;
      has(prompt, "Indent with tabs.", path, "How to release");
      lacks(prompt, "BODY");
    },
  ),

  hardening("puts the workspace, AGENTS.md and an index of skills in the prompt", async (t) => {
    t.write({
      "AGENTS.md": Buffer.from("\ufeff用中文注释。\r\n", "utf16le"),
      ".agents/skills/a/SKILL.md":
        "\ufeff---\r\nname: 'ship'\r\ndescription: >\r\n  How to\r\n  release\r\n---\r\nBODY",
      ".agents/skills/notes.txt": "",
    });
    const system = (await t.print(["Hi."])).requests[0].messages[0].content;
    has(
      system,
      t.cwd,
      String(new Date().getFullYear()),
      "用中文注释。",
      "ship (.agents/skills/a/SKILL.md): How to release",
    );
    lacks(system, "BODY");
  }),
  hardening("attaches @path, under the usual permissions", async (t) => {
    t.write({ "a.txt": "ATTACHED", "b c.txt": "SPACED", ".env": "PRIVATE" });
    symlinkSync(".env", t.path("AGENTS.md"));
    const run = await t.run(
      ["Hi."],
      ["--yes", "-p", 'See @a.txt, @"b c.txt", @.env and @types/node.'],
    );
    has(run.told(0), "@types/node.", "ATTACHED", "SPACED", ERROR);
    same("the number of attachments", run.told(0).match(/<observation /g)?.length, 3);
    lacks(run.requests[0].raw, "PRIVATE");
    validHistory(run.requests[0].messages);
  }),
  hardening("keeps the first request within 3,200 bytes", async (t) => {
    atMost("its size", Buffer.byteLength((await t.print(["Hi."])).requests[0].raw), 3200);
  }),
  hardening("finds typed lines again after a restart", async (t) => {
    for (const keys of ["你好 zebra\r", "\x1b[A\r"]) {
      const run = await t.start(["Hi."], [], { terminal: true });
      run.type(keys);
      await run.until(() => run.requests.length);
      same("the message", run.told(0), "你好 zebra");
    }
  }),
];
