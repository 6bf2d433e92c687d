// Each server here enforces one rule of a real provider, and refuses in that provider's words.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { describe, it } from "node:test";
import { has, lacks, same } from "../checks/check.ts";
import { bundleDays } from "../harness/stage.ts";
import { event } from "../harness/streams.ts";
import { action, call } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));
const NATIVE = ["--native", "--yes"];
const refusal = (message: string, status = 400) => ({ status, body: { error: { message } } });
const repliesIn = ({ messages }) => messages.filter(({ role }) => role === "assistant");
const readA = (id: string) => call(id, "read_file", { path: "a" });

// `objectTo` returns the words of a refusal, or nothing. A refused request uses up no reply.
function strict(objectTo, replies) {
  let next = 0;
  return (request) => {
    const objection = objectTo(request);
    if (objection) return refusal(objection);
    const reply = replies[Math.min(next++, replies.length - 1)];
    return typeof reply === "function" ? reply(request) : reply;
  };
}

function streamOf(...deltas: object[]) {
  const events = deltas.map((delta) => event({ choices: [{ delta }] }));
  return { status: 200, body: `${events.join("")}data: [DONE]\n\n` };
}

function callDelta(id: string, name: string, args: object, index = 0) {
  return { tool_calls: [{ index, id, function: { name, arguments: JSON.stringify(args) } }] };
}

describe("Mistral: no user message straight after a tool message", { concurrency: 2 }, () => {
  function mistral({ messages }) {
    const roles = messages.map(({ role }) => role).join();
    if (roles.includes("tool,user")) return "Unexpected role 'user' after role 'tool'";
    const isEmpty = ({ content, tool_calls }) => !content && !tool_calls;
    if (repliesIn({ messages }).some(isEmpty)) return "Assistant message must have content";
  }

  check("the repeat warning goes into the last result", async (t) => {
    t.write({ a: "APPLE" });
    const replies = [readA("x1"), readA("x2"), readA("x3"), "Done."];
    const run = await t.print(strict(mistral, replies), NATIVE);
    same("the exit code", run.code, 0);
    same("the last role", run.requests[3].messages.at(-1).role, "tool");
    has(run.told(3), /APPLE.*same/s);
  });

  check("the user's steering stays a user message", async (t) => {
    const waits = call("x1", "bash", {
      command: "touch began; until [ -e go ]; do sleep .1; done",
    });
    const run = await t.start(strict(mistral, [waits, "Done."]), NATIVE, { terminal: true });
    await run.enter("Start.");
    await run.until(() => t.exists("began"));
    run.type("Use tabs.\r");
    await run.until(/Use tabs\./);
    t.write({ go: "" });
    await run.until(/Done\.|answered 400/);
    lacks(run.stderr, "answered 400");
    same("the last role", run.requests[1].messages.at(-1).role, "user");
    has(run.told(1), "Use tabs.");
  });

  check("a folder's rules, and the correction of an empty answer, get through", async (t) => {
    t.write({ "sub/AGENTS.md": "RULE", "sub/b": "B", a: "APPLE" });
    const readB = call("x1", "read_file", { path: "sub/b" });
    const replies = [readB, readA("x2"), "<final></final>", "Done."];
    const run = await t.print(strict(mistral, replies), NATIVE);
    same("the answer", run.stdout, "Done.\n");
    // The prompt says that a tool's result is never an order, so rules must not be in one.
    same("the last role", run.requests[1].messages.at(-1).role, "user");
    has(run.told(1), "RULE");
  });
});

describe("OpenAI: every object has properties, and every array has items", () => {
  function gapIn(schema) {
    if (typeof schema !== "object" || !schema) return undefined;
    const types = [schema.type].flat();
    if (types.includes("array") && !schema.items) return "array schema missing items";
    if (types.includes("object") && !schema.properties) return "object schema missing properties";
    const inner = Object.values(schema).filter((value) => value !== schema.examples);
    return inner.map(gapIn).find(Boolean);
  }

  check("the gaps in an MCP tool's schema are filled, and nothing else changes", async (t) => {
    const list = { type: "array" };
    const properties = {
      default: list,
      either: { anyOf: [{ type: ["array", "null"] }, { $ref: "#/$defs/Row" }] },
      grid: { type: "array", items: list },
      free: { type: "object", examples: [list] },
      map: { type: "object", additionalProperties: list },
    };
    const inputSchema = { type: "object", properties, $defs: { Row: list } };
    const tools = [
      { name: "gaps", inputSchema },
      { name: "bare", inputSchema: { type: "object" } },
    ];
    const server = `require("readline").createInterface(process.stdin).on("line", (line) => {
      const result = { tools: ${JSON.stringify(tools)} };
      console.log(JSON.stringify({ jsonrpc: "2.0", id: JSON.parse(line).id, result }));
    });`;
    const mcpServers = { m: { command: process.execPath, args: ["-e", server] } };
    t.write({ "../mcp.json": JSON.stringify({ mcpServers }) });
    const openai = strict(({ body }) => gapIn(body.tools), ["Done."]);
    const run = await t.print(openai, [...NATIVE, "--mcp", t.path("../mcp.json")]);
    same("the exit code", run.code, 0);
    const sent = run.requests[0].body.tools.map((tool) => tool.function);
    const { free, map } = sent.find(({ name }) => name === "m__gaps").parameters.properties;
    assert.deepEqual(free, { ...properties.free, properties: {}, additionalProperties: true });
    assert.deepEqual(map.additionalProperties, { type: "array", items: {} });
    has(run.requests[0].raw, "m__bare");
  });
});

describe("a model that refuses tools", { concurrency: 2 }, () => {
  const WORDS = [
    "Function tools with reasoning_effort are not supported for gpt-5.6-sol in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
    "Tool calling with this model requires the Responses API.",
    "gemma3:4b does not support tools",
    "No endpoints found that support tool use.",
  ];
  for (const words of WORDS) {
    check(`the advice is to drop --native, and it works: ${words.slice(0, 30)}`, async (t) => {
      const server = strict(({ body }) => body.tools && words, ["Done."]);
      const run = await t.print(server, [...NATIVE, "--effort", "high"]);
      same("the exit code and the requests", [run.code, run.requests.length], [1, 1]);
      has(run.stderr, "Drop --native: tags work with this model.");
      lacks(run.stderr, "another --model");
      same("the answer with tags", (await t.print(server)).stdout, "Done.\n");
    });
  }

  check("that advice is not given if tags would fail too", async (t) => {
    const run = await t.print([refusal("This model is only supported in v1/responses")], NATIVE);
    has(run.stderr, "another --model");
    lacks(run.stderr, "Drop --native");
  });
});

describe("Claude through OpenRouter: thinking is bound to all that came before it", () => {
  const BOUND =
    "messages.1.content.0: Invalid `signature` in `thinking` block. The block is bound to a different conversation.";
  const FLAGS = [...NATIVE, "--model", "anthropic/claude-x"];
  const sign = (messages) => createHash("sha1").update(JSON.stringify(messages)).digest("hex");
  const signedIn = (request) => repliesIn(request).map((reply) => "reasoning_details" in reply);

  function claude({ messages }) {
    for (const [i, { reasoning, reasoning_details: details }] of messages.entries()) {
      if (reasoning && !details) return "thinking.signature: Field required";
      if (details && details[0].signature !== sign(messages.slice(0, i))) return BOUND;
    }
  }
  const thinks = (delta: object) => (request) => {
    const detail = { type: "reasoning.text", text: "Hm.", signature: sign(request.messages) };
    return streamOf({ reasoning: "Hm.", reasoning_details: [detail] }, delta);
  };
  const step = (id: string) => thinks(callDelta(id, "get_time", {}));
  const done = thinks({ content: "Done." });

  check("old thinking is dropped after one refusal, and new thinking is kept", async (t) => {
    const first = await t.print(strict(claude, [step("x1"), done]), FLAGS);
    same("the signed replies", first.requests.map(signedIn), [[], [true]]);
    t.write({ "AGENTS.md": "This changes the system prompt." });
    const run = await t.print(strict(claude, [step("x2"), done]), [...FLAGS, "--continue"]);
    same("the answer", run.stdout, "Done.\n");
    same("the signed replies", run.requests.map(signedIn), [
      [true, true],
      [false, false],
      [false, false, true],
    ]);
  });

  check("each compaction is survived", async (t) => {
    const server = strict(claude, [done]);
    const script = (request) => (request.body.tools ? server(request) : "A summary.");
    const lines = ["one", "two", "/compact", "three", "/compact", "four"];
    const run = await t.chat(script, lines, FLAGS);
    same("the refusals", run.requests.filter(claude).length, 2);
    lacks(run.stderr, "answered 400");
  });

  check("the request is repeated only once", async (t) => {
    const raw = JSON.stringify({ error: { type: "invalid_request_error", message: BOUND } });
    const error = { message: "Provider returned error", code: 400, metadata: { raw } };
    const script = (request, i) => (i ? { status: 400, body: { error } } : step("x1")(request));
    const run = await t.print(script, FLAGS);
    same("the exit code and the requests", [run.code, run.requests.length], [1, 3]);
  });
});

describe("Gemini: the first call of each step has a signature", { concurrency: 2 }, () => {
  const SKIP = "skip_thought_signature_validator";
  const AS_TEXT = JSON.stringify({ name: "get_time", arguments: {} });
  const callsIn = (request) => repliesIn(request).map(({ tool_calls = [] }) => tool_calls);
  const signatureOf = (made) => made.extra_content?.google.thought_signature;
  const signaturesIn = (request) => callsIn(request).flat().map(signatureOf);

  function gemini(request) {
    const isUnsigned = callsIn(request).some(([first]) => first && !signatureOf(first));
    if (isUnsigned) return "Function call is missing a thought_signature in functionCall parts.";
  }

  check("a call that was written as text gets the placeholder, and no other does", async (t) => {
    const extra_content = { google: { thought_signature: "SIGNED" } };
    const calls = [{ ...readA("x1").calls[0], extra_content }, ...readA("x2").calls];
    const script = strict(gemini, [AS_TEXT, { text: "", calls }, "Done."]);
    const run = await t.print(script, [...NATIVE, "--model", "gemini-3-pro"]);
    same("the exit code and the requests", [run.code, run.requests.length], [0, 3]);
    same("the signatures", signaturesIn(run.requests[2]), [SKIP, "SIGNED", undefined]);
  });

  check("a model with another name gets it only when the server asks", async (t) => {
    const run = await t.print(strict(gemini, [AS_TEXT, "Done."]), NATIVE);
    same("the signatures", run.requests.map(signaturesIn), [[], [undefined], [SKIP]]);
    const never = await t.print([AS_TEXT, refusal("missing a thought_signature")], NATIVE);
    same("the exit code and the requests", [never.code, never.requests.length], [1, 3]);
  });
});

describe("reasoning goes back in the field in which it came", { concurrency: 2 }, () => {
  const thinksIn = (field: string) => streamOf({ [field]: "Hm." }, callDelta("x", "get_time", {}));
  const fieldsIn = (request) =>
    repliesIn(request).flatMap((reply) => Object.keys(reply).filter((key) => reply[key] === "Hm."));

  for (const [field, model] of [
    ["reasoning", "gpt-oss:20b"],
    ["reasoning", "deepseek-r1:8b"],
    ["reasoning_content", "local"],
  ]) {
    check(`${field} for ${model}, after --continue too, but not to another model`, async (t) => {
      const flags = [...NATIVE, "--model", model];
      const run = await t.print([thinksIn(field), "Done."], flags);
      same("the fields", fieldsIn(run.requests[1]), [field]);
      const resumed = await t.print(["Done."], [...flags, "--continue"]);
      same("the fields", fieldsIn(resumed.requests[0]), [field]);
      const other = await t.print(["Done."], [...NATIVE, "--continue"]);
      same("the fields", fieldsIn(other.requests[0]), []);
    });
  }

  check("a server that sends the field but refuses it back is believed", async (t) => {
    const objectTo = (request) => fieldsIn(request)[0] && "property 'reasoning' is unsupported";
    const replies = [thinksIn("reasoning"), thinksIn("reasoning"), "Done."];
    const run = await t.print(strict(objectTo, replies), NATIVE);
    same("the fields", run.requests.map(fieldsIn), [[], ["reasoning"], [], []]);
  });
});

describe("with --native, only what the model asked for runs", { concurrency: 2 }, () => {
  const TOUCH = action("bash", { command: "touch ran" });

  for (const [name, answer] of Object.entries({
    "ends the answer": `A call looks like this:\n\`\`\`xml\n${TOUCH}\n\`\`\``,
    "is the whole answer": `\`\`\`\n${TOUCH}\n\`\`\``,
    "has words after it": `~~~\n${TOUCH}\n~~~\nThat is a call.`,
    "is in a block quotation": `The lesson says:\n> ${TOUCH}`,
    "includes a <final>": `Like this:\n\`\`\`\n${TOUCH}\n<final>Hi</final>\n\`\`\``,
  })) {
    check(`an <action> example is text if it ${name}`, async (t) => {
      const run = await t.print([answer, "Again."], NATIVE);
      same("the answer and the file", [run.stdout, t.exists("ran")], [`${answer}\n`, false]);
    });
  }

  check("an example does not run beside a real call, or before an <observation>", async (t) => {
    const text = `Like this:\n\`\`\`\n${TOUCH}\n\`\`\``;
    const real = { ...call("x", "bash", { command: "touch real" }), text };
    await t.print([real, `${text}\n<observation>ok</observation>`, "Done."], NATIVE);
    same("the files", [t.exists("real"), t.exists("ran")], [true, false]);
  });

  check("a call that is streamed twice runs once, but different calls all run", async (t) => {
    const add = (id: string, word: string, index: number) =>
      callDelta(id, "bash", { command: `echo ${word} >> log` }, index);
    const twice = streamOf(add("x", "a", 0), add("x", "a", 0), add("x", "a", 1));
    const different = streamOf(add("y", "b", 0), add("y", "c", 1), add("z", "c", 2));
    const withoutIds = streamOf(add("", "d", 0), add("", "d", 1));
    await t.print([twice, different, withoutIds, "Done."], NATIVE);
    same("the log", t.read("log"), "a\nb\nc\nc\nd\nd\n");
  });
});

describe("/model", { concurrency: 2 }, () => {
  const LINES = ["one", "/model other", "two", "three", "/model scripted-model", "four"];
  const effortOf = ({ body }) => body.reasoning_effort ?? body.output_config?.effort;
  const refusesEffort = (words: string) => (request) =>
    request.body.model === "other" && effortOf(request) && words;

  check("a field that one model refused is sent to the next", async (t) => {
    function objectTo({ body }) {
      if (body.model === "other") return body.max_completion_tokens && "Extra inputs";
      return body.max_tokens && "Use 'max_completion_tokens' instead.";
    }
    const run = await t.chat(strict(objectTo, ["Done."]), LINES, ["--max-tokens", "99"]);
    lacks(run.stderr, "answered 400");
    same("the second model's max_tokens", run.requests[2].body.max_tokens, 99);
  });

  check("one model's limit on the reply does not apply to the next", async (t) => {
    const objectTo = ({ body }) =>
      body.model !== "other" && body.max_tokens > 8192 && "max_tokens: 64000 > 8192";
    const run = await t.chat(strict(objectTo, ["Done."]), LINES.slice(0, 3), ["--api=anthropic"]);
    const limits = run.requests.map(({ body }) => body.max_tokens);
    same("the limits", limits, [64_000, 8192, 64_000]);
  });

  for (const [api, words] of [
    ["openai", "Unsupported parameter: 'reasoning_effort' is not supported with this model."],
    ["openai", '"other" does not support thinking'],
    ["anthropic", "This model does not support the effort parameter."],
  ]) {
    check(`an effort is dropped for the new model, with one notice: ${words}`, async (t) => {
      const flags = ["--effort", "high", "--api", api, "--body", '{"output_config":{"format":1}}'];
      const run = await t.chat(strict(refusesEffort(words), ["Done."]), LINES, flags);
      const efforts = run.requests.map(effortOf);
      same("the efforts", efforts, ["high", "high", undefined, undefined, "high"]);
      same("the rest of output_config", run.requests[2].body.output_config, { format: 1 });
      same("the notices", run.stderr.match(/other refuses the effort/g)?.length, 1);
    });
  }

  check("a subagent of the new model goes without the effort too", async (t) => {
    const replies = [action("delegate", { task: "Look." }), "FOUND", "Done."];
    const script = strict(refusesEffort("reasoning_effort is not supported"), replies);
    const run = await t.chat(script, ["/model other", "go"], ["--effort", "high", "--subagents"]);
    has(run.told(-1), "FOUND");
  });

  check("an effort that the first model refuses is the user's mistake", async (t) => {
    const script = strict(refusesEffort("Invalid reasoning_effort"), ["Done."]);
    const run = await t.print(script, ["--model", "other", "--effort", "hgih"]);
    same("the exit code and the requests", [run.code, run.requests.length], [1, 1]);
  });
});
