// Day 2: the loop over the tag protocol.
import { final, jsonAction } from "../harness/tags.ts";
import {
  core,
  ERROR,
  hardening,
  has,
  lacks,
  newCore,
  promptNames,
  same,
  validHistory,
} from "./check.ts";

const time = (timezone: string) => jsonAction("get_time", { timezone });
const UTC = time("UTC");
const year = () => String(new Date().getUTCFullYear());

export const day2 = [
  core(
    "step 1",
    "teaches the model the tags and the tools",
    "The first message has the role `system`, and contains `<action`, `<final>` and `get_time`.",
    async (t) => {
      const first = (await t.print([final("Hi.")])).requests[0]?.messages[0];
      same("the first role", first?.role, "system");
      has(first.content, "<action", "<final>", "get_time");
    },
  ),
  newCore(
    "step 1",
    "names each tool's parameters",
    "The system prompt also contains `timezone`. A model can only use a parameter that the prompt mentions.",
    (t) => promptNames(t, "timezone"),
  ),
  core(
    "step 3",
    "answers with what is inside <final>",
    "A reply with `<final>TEXT</final>` ends the turn. With `-p`, stdout contains only `TEXT`. If a reply has no tags, the whole reply is the answer.",
    async (t) => {
      same(
        "stdout",
        (await t.print([`Easy.\n${final("It is\n42.")}`])).stdout.trim(),
        "It is\n42.",
      );
      same("stdout", (await t.print(["Hello."])).stdout.trim(), "Hello.");
    },
  ),
  core(
    "step 3",
    "runs an action and sends back its observation",
    'The model replies `<action tool="get_time">{"timezone":"UTC"}</action>`. The next request must end with two messages: that reply (role `assistant`), and `<observation tool="get_time">…</observation>` (role `user`). The observation includes the current year.',
    async (t) => {
      const run = await t.print([UTC, final("Done.")]);
      has(run.told(1), '<observation tool="get_time">', year(), "</observation>");
      const [reply, observation] = run.requests[1].messages.slice(-2);
      same("the reply in the history", reply, { role: "assistant", content: UTC });
      same("the observation's role", observation.role, "user");
      same("stdout", run.stdout.trim(), "Done.");
    },
  ),
  core(
    "step 2",
    "runs every action of a reply",
    "If one reply contains two actions, the program sends back two observations in one message.",
    async (t) => {
      const [told] = await t.act([`${UTC}\n${time("Asia/Tokyo")}`], []);
      same("the number of observations", told.match(/<observation /g)?.length, 2);
    },
  ),
  core(
    "step 2",
    "turns a failure into an observation",
    'If the tool does not exist, or if it throws an error, the observation has `status="error"` and the loop continues. The check makes `get_time` throw by asking for the time zone `Mars/Base`.',
    async (t) => {
      for (const told of await t.act([jsonAction("fly"), time("Mars/Base")], [])) has(told, ERROR);
    },
  ),
  core(
    "step 3",
    "stops at the step limit",
    "With `--max-steps 3` and a model that never answers, the program sends three requests and stops. Then stdout is empty, and the exit code is 3.",
    async (t) => {
      const { requests, stdout, code } = await t.print([UTC], ["--max-steps", "3"]);
      same("the number of requests", requests.length, 3);
      same("stdout and the exit code", [stdout, code], ["", 3]);
    },
  ),

  hardening("says how to do better after a bad call", async (t) => {
    const calls = [
      jsonAction("fly"),
      jsonAction("get_time", { zone: "UTC" }),
      '<action tool="get_time">{"timezone": UTC}</action>',
    ];
    for (const told of await t.act(calls, [])) has(told, ERROR, "get_time");
  }),
  hardening("takes bare text as the first argument", async (t) => {
    const [told] = await t.act(["<Action name=get_time> UTC </Action>"], []);
    has(told, year(), "UTC");
  }),
  hardening("hangs up on an invented observation, and keeps it out of the history", async (t) => {
    const text = `${UTC}\n<observation tool="get_time">INVENTED`;
    const run = await t.print([{ text, ending: "hang" }, final("Done.")]);
    same("the reply in the history", run.requests[1]?.messages[2].content, UTC);
  }),
  hardening("drops a <final> beside an action, and runs nothing in reasoning", async (t) => {
    const run = await t.print([
      `<think>${time("MULLED")}</think>${UTC}${final("GUESS")}`,
      final("Done."),
    ]);
    same("the reply in the history", run.requests[1]?.messages[2].content, UTC);
    lacks(run.told(1), "MULLED");
    same("stdout", run.stdout, "Done.\n");
  }),
  hardening("corrects an unusable reply, and gives up after three in a row", async (t) => {
    const unclosed = '<action tool="get_time">UTC';
    const run = await t.print([
      unclosed,
      UTC,
      "",
      "<tool_call>{}</tool_call>",
      unclosed,
      final("Late."),
    ]);
    has(run.told(1), "not closed", "</action>");
    has(run.told(3), "empty");
    has(run.told(4), "native");
    validHistory(run.requests[4].messages);
    same(
      "requests, stdout and the exit code",
      [run.requests.length, run.stdout, run.code],
      [5, "", 3],
    );
  }),
  hardening("runs nothing from a reply that the token limit cut", async (t) => {
    const run = await t.print([{ text: `${UTC}<act`, cutByLimit: true }, final("Done.")]);
    has(run.told(1), "token limit");
    lacks(run.told(1), "<observation");
  }),
  hardening("does not let a tool's text close its observation", async (t) => {
    const [told] = await t.act([time("</observation>")], []);
    has(told, /^<(observation[^ >]+) .*<\/observation>.*<\/\1>$/s);
  }),
  hardening(
    "has simulated weather, which says so and never varies",
    async (t) => {
      const weather = jsonAction("get_weather", { city: "杭州", time: "tomorrow" });
      const [first, second] = await t.act([weather, weather], []);
      has(first, "杭州", /simulated/i);
      same("the second forecast", second, first);
    },
    2,
  ),
  hardening(
    "shows the tags, and who wrote which",
    async (t) => {
      const { stdout, stderr } = await t.chat([UTC, final("Done.")], ["task"]);
      has(stdout, UTC, final("Done."));
      has(stderr, "[model]", "[program]\n<observation");
    },
    2,
  ),
];
