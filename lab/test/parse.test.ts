import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { parse as parseDay2 } from "../../day2/parse.ts";
import { watchForInvention } from "../../day3/invention.ts";
import { parse } from "../../day3/parse.ts";
import { createProseFilter } from "../../day3/prose.ts";
import { seeded } from "../random.ts";
import { action, jsonAction } from "../tags.ts";

const tools = [
  { name: "read_file", parameters: ["path", "offset?", "limit?"] },
  { name: "write_file", parameters: ["path", "content"] },
  { name: "edit_file", parameters: ["path", "old", "new"] },
  { name: "bash", parameters: ["command", "timeout?"] },
];
const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8"));
const SAYS = {
  empty: /empty/,
  "action inside reasoning": /inside your reasoning/,
  unclosed: /not closed|must end with/,
  cut: /token limit/,
  nameless: /no tool=/,
  "foreign markup": /native/,
  ambiguous: /JSON/,
  stray: /closes nothing/,
  invention: /<observation>/,
};

for (const expected of [...fixture("protocol-cases.json"), ...fixture("more-cases.json")]) {
  test(`protocol: ${expected.name}`, () => {
    const parsed = parse(expected.reply, tools, expected.finish === "length");
    if (expected.actions) {
      const actions = expected.actions.map((action) => ({ problem: undefined, ...action }));
      assert.deepEqual(parsed.actions, actions);
    } else if (expected.badArgument)
      assert.match(parsed.actions[0].problem, new RegExp(expected.badArgument));
    else if (expected.unusable) assert.match(parsed.problem, SAYS[expected.unusable]);
    else assert.equal(parsed.answer, expected.answer);
    if (expected.dropped) assert(!parsed.kept.includes(expected.dropped));
  });
}

const PIECES = [
  ...["action", "final", "think", "observation", "content", "path"].flatMap((tag) => [
    `<${tag}>`,
    `</${tag}>`,
  ]),
  ...[
    '<action tool="write_file">',
    '<action tool="bash">ls</action>',
    "</content></action>",
    "<observation",
    "<tool_call>",
  ],
  ...[
    "`",
    "```",
    "\n",
    "\r\n",
    " ",
    "<",
    "s",
    '"',
    "\\",
    "{",
    "&amp;",
    "$&",
    "汉",
    "😀",
    "<![CDATA[",
    "]]>",
  ],
];

test("no reply makes the parser throw, or leaves the history an empty message", () => {
  const random = seeded(1);
  for (let i = 0; i < 10_000; i++) {
    const reply = random.text(PIECES, 14);
    for (const read of [parseDay2, parse]) assert.match(read(reply, tools).kept, /\S/, reply);
  }
});

test("hanging up on an invention changes nothing, however the stream is cut", () => {
  const random = seeded(2);
  let stops = 0;
  for (let i = 0; i < 10_000; i++) {
    const reply = random.text(PIECES, 14);
    const invents = watchForInvention(tools);
    const chunks = random.chunks(reply, 9);
    const last = chunks.findIndex(invents);
    if (last < 0) continue;
    stops++;
    assert.deepEqual(parse(chunks.slice(0, last + 1).join(""), tools), parse(reply, tools), reply);
  }
  assert(stops > 500);
});

test("any text arrives whole in the JSON form, and in tags arrives whole or is refused", () => {
  const random = seeded(3);
  const counts = { whole: 0, refused: 0 };
  for (let i = 0; i < 20_000; i++) {
    const content = random.text(PIECES, 8);
    const asJson = parse(jsonAction("write_file", { path: "a", content }), tools);
    assert.deepEqual(asJson.actions[0].args, { path: "a", content });

    // The known limit: such text is, letter for letter, a shorter file and then something else.
    if (/<\/content>\s*<\/action>.*(<observation|<action|<\/think>)/s.test(content)) continue;
    if (/^\s*<!\[CDATA\[.*\]\]>\s*$/s.test(content)) continue;
    const inTags = parse(action("write_file", { path: "a", content: `\n${content}` }), tools);
    const refused = inTags.type === "unusable" || Boolean(inTags.actions[0].problem);
    counts[refused ? "refused" : "whole"]++;
    if (!refused) assert.equal(inTags.actions[0].args.content, content);
  }
  assert(counts.whole > counts.refused * 5 && counts.refused > 0);
});

// At this size quadratic work takes minutes, so the limit is a watchdog, not a measurement.
test("no repeated piece makes parsing or streaming quadratic", () => {
  const starts = ["", '<action tool="write_file"><content>', "<final>", "<action ", '<action a="'];
  const repeated = [
    "<",
    "`<",
    " ",
    "a",
    "a=",
    "<think>",
    "</think>",
    "<final>",
    "</content> ",
    "<observation>",
    '<action tool="a"/>',
    "<action ",
  ];
  for (const start of starts) {
    for (const piece of repeated) {
      const reply = `${start}${piece.repeat(300_000 / piece.length)}">`;
      const work = () => {
        const [invents, show] = [watchForInvention(tools), createProseFilter(() => {})];
        for (const chunk of reply.match(/.{1,16}/g)) [invents(chunk), show(chunk)];
        return parse(reply, tools).type;
      };
      assert.match(
        runInNewContext("work()", { work }, { timeout: 10_000 }),
        /actions|answer|unusable/,
      );
    }
  }
});
