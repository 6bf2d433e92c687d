import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse as findTags } from "../../day3/tags.ts";
import { withoutMarkdown } from "../../kit/protocol/habits.ts";
import { tidy } from "../../kit/protocol/index.ts";
import { watchForInvention } from "../../kit/protocol/invention.ts";
import { scan } from "../../kit/protocol/scan.ts";
import { createProseFilter } from "../../kit/terminal/prose.ts";
import { seeded } from "../harness/random.ts";
import { action, jsonAction } from "../harness/tags.ts";
import { readReply, toolOf } from "./support/replies.ts";
import { unlessRunaway } from "./support/watchdog.ts";

const tools = [
  toolOf("read_file", ["path", "offset?", "limit?"]),
  toolOf("write_file", ["path", "content"]),
  toolOf("edit_file", ["path", "old", "new"]),
  toolOf("bash", ["command", "timeout?"]),
];
const parse = (text, cut = false) => readReply(text, tools, cut);
const piece = (text) => ({ type: "text", text });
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
    const parsed = parse(expected.reply, expected.finish === "length");
    if (expected.actions) {
      assert.deepEqual(
        parsed.actions.map(({ tool, args }) => ({ tool, args })),
        expected.actions,
      );
    } else if (expected.badArgument)
      assert.match(parsed.actions[0].refusal, new RegExp(expected.badArgument));
    else if (expected.unusable) assert.match(parsed.problem, SAYS[expected.unusable]);
    else assert.equal(parsed.answer, expected.answer);
    if (expected.dropped) assert(!parsed.text.includes(expected.dropped));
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
    assert.match(parse(reply).text, /\S/, reply);
  }
});

test("the two expressions find in tidy text just what the kit found in the reply", () => {
  const random = seeded(4);
  const whole = ['<action tool="bash"><command>', "</command></action>", "`<final>x</final>`"];
  let actions = 0;
  for (let i = 0; i < 20_000; i++) {
    const reply = random.text([...PIECES, ...whole], 10);
    const parsed = parse(reply);
    if (parsed.problem) continue;
    const spans = scan(reply, tools);
    const calls = spans.flatMap((span) => span.calls ?? []);
    const final = spans.findLast((span) => span.type === "final");
    if (final && calls.length === 0) assert.equal(parsed.answer, final.answer, reply);
    assert.equal(parsed.actions.length, calls.length, reply);
    for (const [n, { args, refusal }] of parsed.actions.entries()) {
      if (calls[n].mistake) assert(refusal, reply);
      else assert.deepEqual(args, withoutMarkdown(calls[n].args, tools[0]), reply);
      actions++;
    }
  }
  assert(actions > 500);
});

test("hanging up on an invention changes nothing, however the stream is cut", () => {
  const random = seeded(2);
  let stops = 0;
  for (let i = 0; i < 10_000; i++) {
    const reply = random.text(PIECES, 14);
    const invents = watchForInvention(tools);
    const chunks = random.chunks(reply, 9);
    const last = chunks.map(piece).findIndex(invents);
    if (last < 0) continue;
    stops++;
    assert.deepEqual(parse(chunks.slice(0, last + 1).join("")), parse(reply), reply);
  }
  assert(stops > 500);
});

test("any text arrives whole in the JSON form, and in tags arrives whole or is refused", () => {
  const random = seeded(3);
  const counts = { whole: 0, refused: 0 };
  for (let i = 0; i < 20_000; i++) {
    const content = random.text(PIECES, 8);
    const asJson = parse(jsonAction("write_file", { path: "a", content }));
    assert.deepEqual(asJson.actions[0].args, { path: "a", content });

    // The known limit: such text is, letter for letter, a shorter file and then something else.
    if (/<\/content>\s*<\/action>.*(<observation|<action|<\/think>)/s.test(content)) continue;
    if (/^\s*<!\[CDATA\[.*\]\]>\s*$/s.test(content)) continue;
    const inTags = parse(action("write_file", { path: "a", content: `\n${content}` }));
    const refused = Boolean(inTags.problem || inTags.actions[0].refusal);
    counts[refused ? "refused" : "whole"]++;
    if (!refused) assert.equal(inTags.actions[0].args.content, content);
  }
  assert(counts.whole > counts.refused * 5 && counts.refused > 0);
});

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
    "</content><final> ",
    "<observation>",
    '<action tool="a"/>',
    "<tool_call>{",
    "<function=bash><parameter=a>",
    "<bash><command>",
    "<bash><command>a</command><b>",
    '"args":',
    "<action ",
  ];
  for (const start of starts) {
    for (const part of repeated) {
      const reply = `${start}${part.repeat(300_000 / part.length)}">`;
      const work = () => {
        const [invents, show] = [watchForInvention(tools), createProseFilter(() => {})];
        for (const chunk of reply.match(/.{1,16}/g)) [invents(piece(chunk)), show(chunk)];
        return findTags(tidy({ text: reply, cut: false }, tools));
      };
      assert(Array.isArray(unlessRunaway(work).actions));
    }
  }
});

test("a stray closing bracket before </action> is dropped, and any other text is not", () => {
  const edit = (stray) =>
    parse(`<action tool="edit_file"><path>a</path><old>f {</old><new>g {</new>${stray}</action>`);
  for (const stray of ["}", "\n});\n"]) assert.deepEqual(edit(stray), edit(""));
  assert.match(edit("return 1; }").problem, /must end with/);
});

test("an answer may stand where the last </action> should, if it can hide no end of a value", () => {
  const read = '<action tool="read_file"><path>a</path>';
  const edit = '<action tool="edit_file"><path>a</path><old>x</old><new>y</new>';
  for (const open of [read, edit]) {
    assert.deepEqual(parse(`${open}\n<final>Fixed.</final>\n`), parse(`${open}</action>`));
    assert.deepEqual(parse(`${open}<final>Fixed.`), parse(`${open}</action>`));
  }
  const aborted = tidy({ text: `${edit}<final>z</final>`, strangeEnd: "aborted" }, tools);
  assert.match(aborted.problem, /broke off/);
  const whole = parse(`${edit}<final>z</final></new></action>`);
  assert.equal(whole.actions[0].args.new, "y</new><final>z</final>");
  assert.match(parse(`${edit}<final>z</final> and more`).problem, /must end with/);
});
