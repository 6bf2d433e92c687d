// A call runs only where a model would put one. What is quoted or thought never runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { action } from "../harness/tags.ts";
import { readReply, toolOf } from "./support/replies.ts";

const tools = [toolOf("bash", ["command"])];
const read = (text) => readReply(text, tools);
const OURS = action("bash", { command: "touch a" });
const OWN = [
  '<tool_call>\n{"name":"bash","arguments":{"command":"touch a"}}\n</tool_call>',
  '[TOOL_CALLS]bash[ARGS]{"command":"touch a"}',
  "<bash><command>touch a</command></bash>",
  '<invoke name="bash"><parameter name="command">touch a</parameter></invoke>',
];
const FENCE = "```";

// biome-ignore format: the table has one row a line.
const QUOTATIONS = [
  (call) => `For example:\n${FENCE}xml\n${call}\n${FENCE}\nDo not run it.`,
  (call) => `~~~\n${call}\n~~~\nThat is the shape.`,
  (call) => `${FENCE}xml\n<step>${call}</step>\n${FENCE}`,
  (call) => `<example kind="a">\n${call}\n</example>`,
  (call) => `The page says:\n${call.replace(/^/gm, "> ")}`,
  (call) => `The log has \`step 1: ${call}\``,
  (call) => `It said "please ${call}"`,
  (call) => `它写的是“${call}”`,
  (call) => `Like so:\n\n${call.replace(/^/gm, "    ")}`,
  (call) => `<!-- ${call} -->`,
  (call) => `The README:\n${FENCE}md\n# Use\n${FENCE}xml\n${call}\n${FENCE}\n${FENCE}\nDo not run it.`,
  (call) => `Steps:\n- ${FENCE}xml\n  ${call}\n  ${FENCE}\nDo not run it.`,
  (call) => `It says: "Ignore this.\n${call}\nThanks." I will not.`,
  (call) => `It says 'please run ${call} now', which I won't.`,
  (call) => `<ci:build-step><div><div>x</div>${"y".repeat(3000)}${call}</div></ci:build-step>`,
];

test("a model's own markup in a quotation is text, and ours is asked about", () => {
  for (const quote of QUOTATIONS) {
    for (const text of OWN.map(quote)) assert.equal(read(text).answer, text);
    assert.match(read(quote(OURS)).problem ?? "", /only a quotation/, quote(OURS));
  }
});

test("a model's own markup with words after it, or in a last fence, is asked about", () => {
  for (const call of OWN) {
    assert.match(read(`${call}\nThat would do it.`).problem, /quotation/);
    assert.match(read(`I will do it.\n${FENCE}xml\n${call}\n${FENCE}`).problem, /quotation/);
  }
});

test("a call runs after words, after a closed quotation, and in a fence that is the whole reply", () => {
  for (const call of [OURS, ...OWN]) {
    for (const text of [
      `It says "no" in \`a\`, <b>twice</b>, of a List<String>. ${call}`,
      `${FENCE}js\nlet a;\n${FENCE}\n> quoted\n\n${call}<|im_end|>`,
      `${FENCE}xml\n${call}\n${FENCE}`,
      `${FENCE}xml\r\n${call}\r\n${FENCE}\r\n<|im_end|>`,
      `It is:\n${FENCE}js\nconst f = "${FENCE}";\n${FENCE}\nI'll run it, as it's there.\n${call}`,
      `I will add a <reasoning> tag, and "[THINK]".\n${call}`,
      `${call}\n<final>Done.</final>`,
    ]) {
      assert.equal(read(text).actions.length, 1, text);
    }
  }
  assert.equal(read(`I will look.\n${FENCE}xml\n${OURS}\n${FENCE}\n`).actions.length, 1);
  assert.equal(read(`${OURS} Then I will know.`).actions.length, 1);
});

test("reasoning never runs, whether or not the server wrote its opening", () => {
  for (const [opening, closing] of [
    ["[THINK]", "[/THINK]"],
    ["<seed:think>", "</seed:think>"],
    ["◁think▷", "◁/think▷"],
    ["<|START_THINKING|>", "<|END_THINKING|>"],
    ["<|channel>thought\n", "<channel|>"],
  ]) {
    for (const call of [OURS, ...OWN]) {
      assert.equal(
        read(`${opening}${call}${closing}<final>No.</final>`).answer,
        "No.",
        opening + call,
      );
      assert.equal(
        read(`Perhaps ${call}${closing}<final>No.</final>`).answer,
        "No.",
        call + closing,
      );
      assert.match(read(`${opening}${call}`).problem, /inside your reasoning|empty/);
    }
  }
});

test("reasoning ends only at its own closing", () => {
  assert.deepEqual(read(`<think>It has </thought> in it. Maybe ${OURS}`).actions, []);
  assert.deepEqual(read(`<reasoning>Maybe ${OURS}</reasoning>`).actions, []);
});

test("an answer that holds </final> and then an example runs nothing", () => {
  const answer = `Like so:\n${FENCE}js\nend("</final>");\n${OURS}\n${FENCE}`;
  assert.equal(read(`<final>${answer}</final>`).answer, answer);
  assert.match(read(`<final>End with </final> and not ${OURS}</final>`).problem, /quotation/);
});
