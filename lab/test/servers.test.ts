// What real servers say beside a plain reply: calls, strange endings, limits and reasons.
import assert from "node:assert/strict";
import { test } from "node:test";
import { answered } from "../../kit/turn/index.ts";
import { anthropic, readStream, withQuirks, withRetry } from "../../kit/wire/index.ts";
import { explainBreak, explainNoConnection } from "../../kit/wire/network.ts";
import { serve } from "../harness/scripted.ts";
import { event } from "../harness/streams.ts";

// This is the least that a day does with the kit's reader.
const openai = (endpoint) => async (messages, signal, onPiece) => {
  const body = JSON.stringify({ ...endpoint.options, messages });
  const response = await fetch(endpoint.url("/chat/completions"), { method: "POST", body, signal });
  const stream = readStream(response, endpoint, onPiece);
  let text = "";
  for await (const chunk of stream.chunks) text += chunk.choices[0].delta.content;
  return { text, ...stream.ending };
};

// Gives the reply or else the error, and the body of each request.
async function ask(script, { api = openai, wrap = (model) => model, ...settings } = {}) {
  const server = await serve(script);
  const url = (path) => new URL(server.url + path);
  const endpoint = { url, model: "m", key: "", windowTokens: 1000, options: {}, ...settings };
  if (api === anthropic) endpoint.api = "anthropic";
  const model = wrap(withQuirks(api(endpoint), endpoint));
  const messages = [{ role: "system", content: "s" }];
  const reply = await model(messages, new AbortController().signal, () => {}).catch((e) => e);
  server.close();
  return Object.assign(reply, { bodies: server.requests.map(({ body }) => body) });
}

const stream = (...chunks) => ({ status: 200, body: chunks.map(event).join("") });
const delta = (delta, finish_reason) => ({ choices: [{ delta, finish_reason }] });
const ending = (finish) => stream(delta({ content: "Half" }, finish));
const refusal = (status, message, more) => ({ status, body: { error: { message, ...more } } });

test("puts native calls together from their fragments", async () => {
  const part = (index, name, json) =>
    delta({ tool_calls: [{ index, function: { name, arguments: json } }] });
  const expected = [
    { name: "a", json: '{"x":1}' },
    { name: "a", json: "{}" },
  ];
  const streams = [
    [part(0, "a", '{"x"'), part(1, "a", "{}"), part(0, undefined, ":1}")],
    [part(0, "a", { x: 1 }), part(0, "a", "{}")],
  ];
  for (const parts of streams) {
    const reply = await ask([stream(...parts, delta({}, "stop"))]);
    assert.deepEqual(reply.calls, expected);
    assert.equal(answered("Let me look.", reply).status, "unfinished");
  }
  const events = stream(
    { index: 1, content_block: { type: "tool_use", name: "a", input: {} } },
    { index: 1, delta: { partial_json: '{"x":1}' } },
    { delta: { stop_reason: "tool_use" } },
  );
  assert.deepEqual((await ask([events], { api: anthropic })).calls, [expected[0]]);
});

test("a call that the server could not read is a reply, and not an error", async () => {
  const failed = { code: "tool_use_failed", failed_generation: "the context window" };
  const replies = [
    refusal(400, "Failed to call a function.", failed),
    stream({ error: failed }),
    ending("function_call_filter: MALFORMED_FUNCTION_CALL"),
    ending("tool_calls"),
  ];
  for (const reply of replies) assert.equal((await ask([reply])).lostCall, true);
});

test("keeps the reasoning beside the reply, in both formats", async () => {
  for (const api of [openai, anthropic]) {
    assert.equal(
      (await ask([{ text: "", reasoning: "Let me think." }], { api })).reasoning,
      "Let me think.",
    );
  }
});

test("an ending that is not known as normal is no answer", async () => {
  for (const finish of ["aborted", "preempted"]) {
    assert.match(answered("Half", await ask([ending(finish)])).reason, new RegExp(finish));
  }
  const paused = await ask([stream({ delta: { stop_reason: "pause_turn" } })], { api: anthropic });
  assert.equal(paused.strangeEnd, "pause_turn");
  for (const finish of ["STOP", "eos"]) {
    assert.equal(answered("Half", await ask([ending(finish)])).status, "done");
  }
});

test("hangs up on endless text, reasoning, arguments or bytes", async () => {
  const endless = (data) => ({
    handle(response) {
      const timer = setInterval(() => response.write(data), 1);
      response.on("close", () => clearInterval(timer));
    },
  });
  const more = "more ".repeat(200);
  const call = { tool_calls: [{ function: { arguments: more } }] };
  for (const piece of [{ content: more }, { reasoning: more }, call]) {
    assert.equal((await ask([endless(event(delta(piece)))])).filledWindow, true);
  }
  const thinking = endless(event({ delta: { thinking: more } }));
  assert.equal((await ask([thinking], { api: anthropic })).filledWindow, true);
  assert.match((await ask([endless(more.repeat(2000))])).message, /never ends/);
});

test("knows a full window in more words, and from the ending", async () => {
  const replies = [
    refusal(400, "Prompt exceeds max length"),
    refusal(400, "This model's maximum prompt length is 131072 but the request contains 140000"),
    refusal(400, "prompt token count of 9 exceeds the limit of 8"),
    refusal(400, "Input is too long for requested model."),
    refusal(429, "Request too large for m on tokens per min (TPM)"),
    ending("model_context_window_exceeded"),
  ];
  for (const reply of replies) assert.equal((await ask([reply])).kind, "overflow");
});

test("waits as the body says, and tells a limit for a minute from an unpaid bill", async () => {
  const waits = [
    [refusal(429, "You exceeded your current quota", { details: [{ retryDelay: "56s" }] }), 56_000],
    [refusal(429, "Please try again in 1m2.5s."), 62_500],
    [refusal(429, "Please retry after 20 seconds."), 20_000],
    [refusal(429, "Please try again in 350ms."), 350],
  ];
  for (const [reply, waitMs] of waits) {
    const error = await ask([reply]);
    assert.deepEqual([error.kind, error.waitMs], ["passing", waitMs]);
  }
  const code = "insufficient_quota";
  assert.equal((await ask([refusal(429, "Check your plan.", { code })])).kind, "lasting");

  // The turn is interrupted as soon as the wait is announced.
  const wrap = (model) => (messages) => {
    const turn = new AbortController();
    const stopAtRetry = (piece) => piece.type === "retry" && turn.abort(piece.text);
    return withRetry(model)(messages, turn.signal, stopAtRetry);
  };
  const limited = await ask([refusal(429, "See error-code#token-limit", { code })], { wrap });
  assert.match(limited.cause, /in 5\.0 s/);
});

test("shows the reason that a model or a gateway gave", async () => {
  const refused = stream(delta({ refusal: "I cannot " }), delta({ refusal: "help." }, "stop"));
  assert.match((await ask([refused])).message, /I cannot help\./);
  for (const raw of ["No capacity", '{"error":{"message":"No capacity"}}']) {
    const reply = refusal(400, "Provider returned error", { metadata: { raw } });
    assert.match((await ask([reply])).message, /error: No capacity/);
  }
});

test("asks Claude to cache through a gateway too, until the server objects", async () => {
  const script = [refusal(400, "cache_control: Extra inputs are not permitted"), "Hi."];
  for (const settings of [{ api: anthropic }, { model: "anthropic/claude-x" }]) {
    const { bodies } = await ask(script, settings);
    assert.deepEqual(
      bodies.map((body) => body.cache_control),
      [{ type: "ephemeral" }, undefined],
    );
  }
  assert.equal((await ask(["Hi."])).bodies[0].cache_control, undefined);
});

test("gives Claude room to think, and less if refused, but keeps the person's limit", async () => {
  async function limits(message, options = {}) {
    const { bodies } = await ask([refusal(400, message), "Hi."], { api: anthropic, options });
    return bodies.map((body) => body.max_tokens);
  }
  assert.deepEqual(await limits("max_tokens: 64000 > 8192, for claude-20241022"), [64_000, 8192]);
  assert.deepEqual(await limits("max_tokens is too large"), [64_000, 32_000]);
  assert.deepEqual(await limits("max_tokens is too large", { max_tokens: 9000 }), [9000]);
});

test("blames a certificate or a proxy where one is the likely cause", (t) => {
  const endpoint = { url: () => new URL("https://filter.example") };
  const failure = (code) => new TypeError("fetch failed", { cause: { code } });
  for (const code of ["SELF_SIGNED_CERT_IN_CHAIN", "UNABLE_TO_GET_ISSUER_CERT_LOCALLY"]) {
    const { message, kind } = explainNoConnection(endpoint, failure(code));
    assert.match(message, /NODE_EXTRA_CA_CERTS/);
    assert.equal(kind, "lasting");
  }
  const { env } = process;
  t.after(() => Object.assign(process, { env }));
  process.env = { https_proxy: "http://proxy.example" };
  assert.match(explainNoConnection(endpoint, failure("ENOTFOUND")).message, /NODE_USE_ENV_PROXY/);
  process.env = {};
  assert.match(explainNoConnection(endpoint, failure("ENOTFOUND")).message, /\nCheck --base-url/);
  assert.equal(explainBreak(endpoint, failure("UND_ERR_SOCKET")).kind, "passing");
});

test("knows an overflow wherever a gateway puts its message", async () => {
  const message = "This model's maximum context length is 8192 tokens.";
  for (const body of [{ error: "Bad Request", message }, { errors: [{ message }] }]) {
    assert.equal((await ask([{ status: 400, body }])).kind, "overflow");
  }
});
