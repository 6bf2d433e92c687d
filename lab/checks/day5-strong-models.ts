// Day 5's hardening: what a strong model needs, and the set-up that people bring.
import { join } from "node:path";
import type { Request } from "../harness/scripted.ts";
import { action, final } from "../harness/tags.ts";
import { ERROR, hardening, has, lacks, same } from "./check.ts";
import { bash, read } from "./day3.ts";

const DONE = final("Done.");
const SKILL = ".claude/skills/notes/SKILL.md";
const skill = (more = "") => `---\ndescription: Writes notes\n${more}---\nSee reference/style.md`;
const refusal = (status: number, message: string) => ({ status, body: { error: { message } } });
const sentBack = ({ messages }: Request) =>
  messages.flatMap((message) =>
    "reasoning_content" in message ? [message.reasoning_content] : [],
  );

export const day5StrongModels = [
  hardening("sends --effort in each format's way, and --body beside it", async (t) => {
    const flags = ["--effort", "high", "--body", '{"top_p":0.5,"output_config":{"format":1}}'];
    const { body } = (await t.print([DONE], flags)).requests[0];
    same("OpenAI's fields", [body.reasoning_effort, body.top_p], ["high", 0.5]);
    const other = (await t.print([DONE], [...flags, "--api", "anthropic"])).requests[0].body;
    same(
      "Anthropic's fields",
      [other.output_config, other.top_p],
      [{ format: 1, effort: "high" }, 0.5],
    );
    lacks(JSON.stringify(other), "reasoning_effort", "stream_options");
    for (const bad of ['{"messages":[]}', '{"stream":false}', '{"system":""}', "[]", "null", "{"]) {
      const run = await t.print([DONE], [], { env: { TAGLOOP_BODY: bad } });
      same(`the exit code for ${bad}`, run.code, 2);
      has(run.stderr, "TAGLOOP_BODY");
    }
  }),
  hardening(
    "sends reasoning back only to a model that requires it, after a resume too",
    async (t) => {
      const script = [
        { text: action("get_time"), reasoning: "First." },
        { text: DONE, reasoning: "Second." },
      ];
      const usual = await t.print(script);
      lacks(usual.requests[1].raw, "First.", "echo", "reasoning");
      const kimi = await t.print([DONE], ["--continue", "--model", "moonshotai/Kimi-K3"]);
      same("the reasoning", sentBack(kimi.requests[0]), ["First.", "Second."]);
    },
  ),
  hardening("believes a server that demands the reasoning, or refuses it", async (t) => {
    const first = { text: action("get_time"), reasoning: "First." };
    const demanded = await t.print([first, refusal(400, "reasoning_content is missing"), DONE]);
    same("the reasoning", sentBack(demanded.requests[2]), ["First."]);
    const script = [first, refusal(400, "property 'reasoning_content' is unsupported")];
    const refused = await t.print(script, ["--model", "kimi-k3"]);
    same("the reasoning", refused.requests.map(sentBack), [[], ["First."], []]);
  }),
  hardening("says that a model needs an API that we do not speak", async (t) => {
    const run = await t.print([refusal(404, "This model is only supported in v1/responses")]);
    has(run.stderr, "does not speak");
    lacks(run.stderr, "need /v1");
  }),
  hardening("gives a page's total, and honours a limit up to a step's share", async (t) => {
    t.write({ big: "a line of some thirty-five letters\n".repeat(2790) });
    const replies = [read("big"), read("big", { limit: 3000 })];
    const [usual, whole] = await t.act(replies, ["--context-window", "1000000"]);
    has(usual, /\[Lines 1-4\d\d of 2790\. There is more/);
    same("the lines", whole.match(/letters/g)?.length, 2790);
    const [, some] = await t.act(replies, ["--context-window", "64000"]);
    has(some, /\[Lines 1-13\d\d of 2790\./);
    has((await t.act([replies[0]], ["--context-window", "8000"]))[0], /Lines 1-1\d\d of 2790/);
  }),
  hardening("takes a real replacement character for text", async (t) => {
    t.write({ real: "\ufeffa \ufffd\n", damaged: Buffer.from([0x61, 0xff, 10]) });
    const [real, damaged] = await t.act([read("real"), read("damaged")]);
    lacks(real, "not UTF-8");
    has(damaged, "not UTF-8");
  }),
  hardening("shows the lines around a match", async (t) => {
    t.write({ f: "1\nhit\nhit\n4\n5\n6\nhit" });
    const search = (context: string) => action("search", { pattern: "hit", context });
    const [one, none, bad] = await t.act([search("1"), search("0"), search("many")]);
    has(one, ">\nf-1-1\nf:2:hit\nf:3:hit\nf-4-4\n--\nf-6-6\nf:7:hit\n<");
    has(none, ">\nf:2:hit\nf:3:hit\nf:7:hit\n<");
    has(bad, ERROR, "whole number");
  }),
  hardening("reads the log that a command wrote, and no other file outside", async (t) => {
    const [log, old] = [join(t.home, "log"), join(t.home, "old")];
    t.write({ "../old": "PRIVATE\n" });
    const told = await t.act([
      bash(`echo started > ${log} 2>&1 &`) + read(log),
      bash(`true || echo > ${old}`) + read(old),
      bash(`echo more >> ${old}`) + read(old),
    ]);
    has(told[0], 'read_file">\nstarted');
    for (const text of told.slice(1)) has(text, "outside the workspace");
  }),
  hardening("gives the true reason why a later change was skipped", async (t) => {
    const [told] = await t.act([bash("touch a") + bash("touch b")], []);
    has(told, /Skipped.*did not run.*needs approval/);
    lacks(told, "failed");
  }),
  hardening("loads .claude/skills, but offers none that is only for the person", async (t) => {
    const manual = skill("disable-model-invocation: true\n");
    t.write({ [SKILL]: skill(), ".claude/skills/deploy/SKILL.md": manual });
    const run = await t.print([DONE]);
    has(run.requests[0].raw, `notes (${SKILL})`, "start at its folder");
    lacks(run.requests[0].raw, "- deploy");
    has(run.stderr, "deploy is not offered");
  }),
  hardening("names a skill that was being followed, after each summary", async (t) => {
    t.write({ [SKILL]: skill() });
    const lines = ["one", "two", "/compact", "three", "/compact", "four"];
    const run = await t.chat([read(SKILL), DONE], lines);
    has(run.requests.at(-1)?.messages[1].content ?? "", `still applies: ${SKILL}`);
  }),
  hardening("loads what rules import, under the limits that rules have", async (t) => {
    t.write({
      "CLAUDE.md": "See @docs/style.md. Not `@docs/code.md`, @.env, @../far.md or @somebody.",
      "docs/style.md": "STYLE @more.md @../CLAUDE.md",
      "docs/more.md": "MORE",
      "docs/code.md": "PRIVATE",
      ".env": "PRIVATE",
      "../far.md": "PRIVATE",
    });
    const run = await t.print([DONE]);
    has(run.requests[0].raw, "STYLE", "MORE");
    lacks(run.requests[0].raw, "PRIVATE");
    has(
      run.stderr,
      "Rules: CLAUDE.md, docs/style.md, docs/more.md\n",
      /Left out.*env/,
      /Left out.*far/,
    );
  }),
  hardening("gives git's reason and cure for a repository that another user owns", async (t) => {
    t.git("init", "-q");
    const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
    const run = await t.print([bash("touch a"), DONE], ["--yes", "--json"], { env });
    has(JSON.parse(run.stdout).notCovered, "dubious ownership", "safe.directory");
  }),
  hardening("says that it is waiting for stdin", async (t) => {
    const run = await t.start([DONE], ["Review this"]);
    await run.until(/Waiting for stdin/);
    run.child.stdin.end("late data");
    await run.closed;
    has(run.told(0), "late data");
  }),
  hardening("gives the session's tokens in /context, those before a resume too", async (t) => {
    const script = [{ text: DONE, usage: { input: 900, cached: 100, output: 7 } }];
    await t.print(script);
    const run = await t.chat(script, ["again", "/context", "/reset", "/context"], ["--continue"]);
    has(run.stderr, /so far: 1800 tokens in \(200 cached\), 14 out.*so far: tokens not/s);
  }),
  hardening("rings at the end of a long turn, and not of a short one", async (t) => {
    // The clock jumps a minute once the command has run.
    const preload = `import { existsSync } from "node:fs"; const now = Date.now();
      Date.now = () => now + (existsSync("late") ? 60000 : 0);`;
    const run = await t.start([DONE, bash("touch late"), DONE], ["--yes"], {
      terminal: true,
      preload,
    });
    await run.enter("short");
    await run.until(/1 step/);
    lacks(run.stderr, "\x07");
    await run.enter("long");
    await run.until(/2 steps/);
    has(run.stderr, "\x07");
  }),
];
