import assert from "node:assert/strict";
import { test } from "node:test";
import { anthropic, readStream } from "../../kit/wire/index.ts";
import { readEvents } from "../../kit/wire/sse.ts";
import { seeded } from "../harness/random.ts";
import { serve } from "../harness/scripted.ts";
import { event } from "../harness/streams.ts";

async function collect(items) {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

test("any chunking and any line end give the same events", async () => {
  const random = seeded(1);
  const body =
    '\ufeff: ping\n\nevent: a\ndata: {"汉":"😀"}\n\ndata:one\ndata: two\n\n\ndata: [DONE]';
  for (let i = 0; i < 300; i++) {
    const bytes = Buffer.from(body.replaceAll("\n", random.pick(["\n", "\r\n", "\r"])));
    const events = await collect(readEvents(random.chunks(bytes, 1 + (i % 9))));
    assert.deepEqual(events.flat(), ['{"汉":"😀"}', "one\ntwo", "[DONE]"]);
  }
});

// The least that a day does with the kit's reader.
const openai = (endpoint) => async (_messages, _signal, onPiece) => {
  const response = await fetch(endpoint.url("/chat/completions"), { method: "POST" });
  for await (const chunk of readStream(response, endpoint, onPiece).chunks) {
    onPiece({ type: "text", text: chunk.choices[0].delta.content });
  }
};

async function piecesOf(model, reply) {
  const server = await serve([reply]);
  const endpoint = {
    url: (path) => new URL(server.url + path),
    windowTokens: 8000,
    model: "m",
    key: "",
    options: {},
  };
  const messages = [{ role: "system", content: "s" }];
  const pieces = [];
  const { signal } = new AbortController();
  await model(endpoint)(messages, signal, (piece) => pieces.push(piece)).finally(server.close);
  return pieces.filter(({ type }) => type !== "alive");
}
const stream = (...chunks) => ({ status: 200, body: chunks.map(event).join("") });
const delta = (delta, more = {}) => ({ choices: [{ delta, ...more }] });
const STOP = delta({}, { finish_reason: "stop" });
const HI = { type: "text", text: "Hi" };
const HM = { type: "reasoning", text: "Hm" };
const COUNTS = { prompt_tokens: 9, completion_tokens: 2 };
const usage = (cached) => ({ type: "usage", usage: { input: 9, cached, output: 2 } });

const SHAPES = {
  "empty choices and null content": [[{ choices: [] }, delta({ content: null }), STOP], []],
  "both reasoning fields": [[delta({ reasoning: "Hm", reasoning_content: "Hm" }), STOP], [HM]],
  "content as parts": [
    [delta({ content: [{ type: "thinking", thinking: [{ text: "Hm" }] }, HI] }), STOP],
    [HM, HI],
  ],
  "usage after the finish": [
    [STOP, { choices: [], usage: { ...COUNTS, prompt_cache_hit_tokens: 4 } }],
    [usage(4)],
  ],
  "usage in x_groq": [[{ ...STOP, x_groq: { usage: COUNTS } }], [usage(0)]],
  "usage in the choice": [[delta({}, { finish_reason: "novel", usage: COUNTS })], [usage(0)]],
};
for (const [name, [chunks, pieces]] of Object.entries(SHAPES)) {
  test(`reads ${name}`, async () =>
    assert.deepEqual(await piecesOf(openai, stream(...chunks)), pieces));
}

test("finds an error inside a 200, in each of its shapes", async () => {
  for (const chunk of [
    { error: "Boom" },
    { object: "error", message: "Boom" },
    { x_groq: { error: "Boom" } },
  ]) {
    await assert.rejects(piecesOf(openai, stream(chunk, STOP)), /: Boom\n/);
  }
  await assert.rejects(
    piecesOf(openai, stream(delta({}, { finish_reason: "content_filter" }))),
    /filter/,
  );
  await assert.rejects(
    piecesOf(anthropic, stream({ type: "error", error: { message: "Boom" } })),
    /Boom/,
  );
});

test("Anthropic: reads thinking, a cut reply and usage, and refuses a cut stream", async () => {
  const reply = { reasoning: "Hm", text: "Hi", cutByLimit: true, usage: usage(4).usage };
  assert.deepEqual(await piecesOf(anthropic, reply), [HM, HI, { type: "cut" }, usage(4)]);
  await assert.rejects(piecesOf(anthropic, { text: "Hi", ending: "cut" }), /ended before/);
});

test("knows an overflow by any server's words for it", async () => {
  const overflow = (message) =>
    piecesOf(openai, { status: 400, body: { error: { message } } }).catch(
      (error) => error.kind === "overflow",
    );
  const phrases = [
    "Your input exceeds the context window of this model",
    "Please reduce the length of the messages",
    "The input token count (9) exceeds the maximum number of tokens",
    "Your request exceeded model token limit",
    "Range of input length should be [1, 8]",
    "request (9 tokens) exceeds the available context size (8 tokens)",
    "prompt is too long",
  ];
  for (const phrase of phrases) assert.equal(await overflow(phrase), true, phrase);
  assert.equal(await overflow("Unknown model"), false);
});
