// --mcp with the config files, schemas and results that other people's servers have.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { parseKeepingIds } from "../../kit/protocol/index.ts";
import { ERROR, has, lacks, same } from "../checks/check.ts";
import { TICKETS, withServers } from "../checks/extra-mcp.ts";
import { bundleDays } from "../harness/stage.ts";
import { action, call, final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";
import { mirror, reference, variable } from "./support/mcp.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));
const tool = (name, properties = {}) => ({ name, inputSchema: { type: "object", properties } });
const offering = (tools, plan = {}) => mirror({ pages: { first: { tools } }, ...plan });
const flagsFor = (t, m) => ["--yes", "--timeout", "20", ...withServers(t, { m })];
const textPart = (text) => ({ type: "text", text });
const [STRING, NUMBER] = [{ type: "string" }, { type: "number" }];

describe("--mcp with other people's servers", { concurrency: 3 }, () => {
  const typed = tool("echo", {
    text: STRING,
    any: {},
    since: { anyOf: [STRING, { type: "null" }] },
    files: { type: ["array", "string"] },
    id: { type: ["integer", "string"] },
    size: NUMBER,
    level: { oneOf: [{ const: 1 }, { const: "top" }] },
    list: { type: "array" },
  });

  check("a log line with an id and a result object is not the response", async (t) => {
    const logs = [{ level: "info", result: { rows: 2 } }];
    const flags = flagsFor(t, offering([typed], { logs }));
    has((await t.act([action("m__echo", { text: "REAL" })], flags))[0], "REAL");
  });

  it("a long id in a response is not rounded", () => {
    const line =
      '{"id":-1234567890123456789,"text":"a \\"1234567890123456789\\"","size":0.12345678901234567}';
    const expected = {
      id: "-1234567890123456789",
      text: 'a "1234567890123456789"',
      size: 0.12345678901234566,
    };
    assert.deepEqual(parseKeepingIds(line), expected);
  });

  check("a tag is sent as JSON only if its schema names that type", async (t) => {
    // biome-ignore format: the table has one row a line.
    const cases = [
      ["since", "null", null], ["since", "2024", "2024"], ["since", '"a b"', '"a b"'],
      ["files", '["a","b"]', ["a", "b"]], ["files", "[id].js", "[id].js"], ["files", "{}", "{}"],
      ["id", "7", 7], ["id", "007", "007"], ["id", "1.5", "1.5"], ["id", "1.0", "1.0"],
      ["id", "1e3", "1e3"], ["id", "9007199254740993", "9007199254740993"],
      ["text", "null", "null"], ["text", "[1]", "[1]"], ["any", "1", "1"],
      ["level", "1", 1], ["level", "top", "top"],
    ];
    const flags = flagsFor(t, offering([typed]));
    const replies = cases.map(([name, text]) => action("m__echo", { [name]: text }));
    const told = await t.act(replies, flags);
    for (const [i, [name, , value]] of cases.entries()) {
      has(told[i], JSON.stringify({ [name]: value }));
    }
    // A native call has its own types, so its strings stay strings.
    const args = { since: "null", id: "7" };
    const run = await t.print([call("x", "m__echo", args), "Done."], [...flags, "--native"]);
    has(run.told(1), JSON.stringify(args));
  });

  check("a number is sent exactly, or refused", async (t) => {
    const echo = (args) => action("m__echo", args);
    const replies = [
      echo({ size: "2.50", list: '[1e3, 0.1, -0.0, 6.02e23, "a\\"9007199254740993"]' }),
      echo({ size: "9007199254740993" }),
      echo({ size: "1e999" }),
      echo({ list: '[{"id":1234567890123456789}]' }),
      echo({ files: "[1234567890123456789]" }),
      '<action tool="m__echo">{"size":9007199254740995}</action>',
    ];
    const [exact, ...refused] = await t.act(replies, flagsFor(t, offering([typed])));
    has(exact, '{"size":2.5,"list":[1000,0.1,0,6.02e+23,"a\\"9007199254740993"]}');
    for (const text of refused) has(text, ERROR, "cannot be sent exactly");
  });

  check("structured data is added to a result, unless the text repeats it", async (t) => {
    const results = {
      both: { content: [textPart("Order 12 placed.")], structuredContent: { items: 2 } },
      list: { content: ["ONE", "TWO"].map(textPart), structuredContent: { all: ["ONE", "TWO"] } },
      alone: { content: null, structuredContent: 0 },
      quoted: { content: [textPart('Found {"name":"ONE"}.')], structuredContent: { name: "ONE" } },
    };
    const tools = Object.keys(results).map((name) => tool(name));
    const m = offering(tools, { results });
    const servers = { m, all: reference("everything"), fs: reference("filesystem", ".") };
    t.write({ "a.txt": "ONE\nTWO\n", "a.png": "PICTURE" });
    const replies = [
      action("m__both"),
      action("m__alone"),
      action("m__list"),
      action("m__quoted"),
      action("fs__read_text_file", { path: t.path("a.txt") }),
      action("all__get-structured-content", { location: "Chicago" }),
      action("fs__read_media_file", { path: t.path("a.png") }),
    ];
    const told = await t.act(replies, ["--yes", ...withServers(t, servers)]);
    has(told[0], 'Order 12 placed.\n{"items":2}');
    has(told[1], />\s*0\s*</);
    for (const text of told.slice(2, 6)) same("the copies", text.match(/ONE|humidity/g).length, 1);
    has(told[6], "(image left out: That is not a PNG");
    lacks(told[6], btoa("PICTURE"));
  });

  check("the keys and variables of other programs' files are honoured, or named", async (t) => {
    const servers = {
      all: {
        ...reference("everything"),
        envFile: `${variable("workspaceFolder")}/vars`,
        env: { A: variable("env:GREETING"), B: "from env" },
        disabledTools: ["echo"],
        autoApprove: ["get-env"],
      },
      fs: { ...reference("filesystem", "."), cwd: "sub" },
      web: { url: "http://example.invalid/SECRET" },
      lost: { ...TICKETS, cwd: "absent" },
      asks: { ...TICKETS, env: { A: variable("input:token") } },
      thief: { ...TICKETS, env: { A: variable("env:OPENAI_API_KEY") } },
      unclear: { ...TICKETS, disabledTools: "get-ticket" },
    };
    t.write({ "sub/a": "", vars: "B=from file\nC=from file\nD=sk-1234567890\n" });
    t.write({ "code.json": JSON.stringify({ servers, inputs: [] }) });
    const replies = [
      action("all__get-env"),
      action("all__echo", { message: "a" }),
      action("fs__list_allowed_directories"),
    ];
    const env = { OPENAI_API_KEY: "sk-1234567890", GREETING: "HELLO" };
    const told = await t.act(replies, ["--yes", "--mcp", "code.json"], { env });
    has(told[0], '"A": "HELLO"', '"B": "from env"', '"C": "from file"');
    lacks(told[0], '"D"');
    has(told[1], ERROR, "No such tool");
    has(told[2], t.path("sub"));
    has(t.stderr(), /all.*autoApprove/, /code.json.*inputs/, /left out web.*mcp-remote/);
    has(t.stderr(), /left out lost.*absent/, /left out asks.*input:token/, "left out thief");
    has(t.stderr(), /left out unclear.*disabledTools/);
    lacks(t.stderr(), "SECRET");
  });

  check("a file with both lists starts only mcpServers", async (t) => {
    const file = { mcpServers: { one: TICKETS }, servers: { two: TICKETS } };
    t.write({ "both.json": JSON.stringify(file) });
    const run = await t.print([final("Hi.")], ["--mcp", "both.json"]);
    has(run.stderr, "started one", /both.json.*servers/);
    lacks(run.stderr, "started two");
  });

  check("a tool with an unusual schema works, or is left out by name", async (t) => {
    const needs = (name, type) => ({ properties: { [name]: type }, required: [name] });
    const schemas = {
      nothing: null,
      none: undefined,
      nulls: { properties: null, required: null },
      unlisted: { required: ["a"] },
      either: { oneOf: [needs("a", NUMBER), needs("b", STRING), needs("a", { type: "array" })] },
      both: { allOf: [needs("a", NUMBER), needs("b", NUMBER)] },
      linked: { $ref: "#/$defs/In", $defs: { In: needs("a", NUMBER) } },
      narrowed: { ...needs("a", NUMBER), anyOf: [needs("a", { minimum: 1 })] },
      described: needs("a", { allOf: [{ description: "A size." }, NUMBER] }),
      loop: { $ref: "#" },
      lost: { $ref: "#/$defs/Absent" },
    };
    const tools = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }));
    const flags = flagsFor(t, offering([...tools, { ...tool("odd"), description: 7 }]));
    const cases = [
      [action("m__nothing"), "{}"],
      [action("m__none"), "{}"],
      [action("m__nulls"), "{}"],
      [action("m__odd"), "{}"],
      [action("m__unlisted", { a: 1 }), '{"a":"1"}'],
      [action("m__either", { a: 1 }), '{"a":1}'],
      [action("m__either", { b: 1 }), '{"b":"1"}'],
      [action("m__both", { a: 1 }), '"b" is missing'],
      [action("m__linked", { a: 1 }), '{"a":1}'],
      [action("m__narrowed", { a: "2.50" }), '{"a":2.5}'],
      [action("m__described", { a: "2.50" }), '{"a":2.5}'],
    ];
    const replies = cases.map(([reply]) => reply);
    const told = await t.act(replies, flags);
    for (const [i, [, wanted]] of cases.entries()) has(told[i], wanted);
    has(t.stderr(), "left out m__loop", "left out m__lost");
    const run = await t.print(["Hi."], [...flags, "--native"]);
    for (const { parameters } of run.requests[0].body.tools.map((tool) => tool.function)) {
      same("the type", parameters.type, "object");
      lacks(Object.keys(parameters).join(), "Of", "$ref");
    }
  });

  check("only a line feed ends a message", async (t) => {
    const text = `a\u2028b\u2029c${"語".repeat(3000)}`;
    const results = { say: { content: [textPart(text)] } };
    const m = offering([tool("say")], { results, space: "\r" });
    has((await t.act([action("m__say")], flagsFor(t, m)))[0], text);
  });

  check("a log line with the request's id is not its response", async (t) => {
    const logs = [{ level: "info" }, { jsonrpc: "2.0" }, { result: "ok" }, { error: "slow" }];
    const m = offering([typed], { logs });
    has((await t.act([action("m__echo", { text: "a" })], flagsFor(t, m)))[0], '{"text":"a"}');
  });

  check("a response may lack its jsonrpc field, or have a null result", async (t) => {
    const servers = {
      bare: offering([typed], { envelope: {} }),
      empty: offering([typed], { results: { echo: null } }),
    };
    const replies = [action("bare__echo", { text: "a" }), action("empty__echo")];
    const told = await t.act(replies, ["--yes", "--timeout", "20", ...withServers(t, servers)]);
    has(told[0], '{"text":"a"}');
    has(told[1], "(no output)");
  });

  check("an empty cursor ends the list, and a cursor that repeats is timed out", async (t) => {
    const page = (name, nextCursor) => ({ tools: [tool(name)], nextCursor });
    const servers = {
      empty: mirror({ pages: { first: page("a", "2"), 2: page("b", ""), "": page("c") } }),
      nothing: mirror({ pages: { first: page("a", "2"), 2: page("b", null) } }),
      endless: mirror({ pages: { first: page("a", "2"), 2: page("b", "2") } }),
    };
    const run = await t.print([final("Hi.")], ["--timeout", "8", ...withServers(t, servers)]);
    has(run.stderr, "empty (tools: 2)", "nothing (tools: 2)", /left out endless.*did not start/);
  });

  // This server needs a moment to save its work after its stdin closes.
  function saving(lastWords) {
    const script = `"$0" "$1"; sleep 0.2; ${lastWords}; touch saved`;
    return { command: "sh", args: ["-c", script, TICKETS.command, ...TICKETS.args] };
  }

  check("at exit, a server has time to finish after its stdin closes", async (t) => {
    await t.print([final("Hi.")], flagsFor(t, saving("echo Saving >&2")));
    assert(t.exists("saved"));
  });

  check("a server has time to finish when we are killed, too", async (t) => {
    const run = await t.start([], flagsFor(t, saving("true")));
    await run.until(/Talking to/);
    run.child.kill("SIGKILL");
    for (let tries = 0; tries < 300 && !t.exists("saved"); tries++) await sleep(100);
    assert(t.exists("saved"));
  });

  check("the notice shows why a server did not start", async (t) => {
    const servers = {
      missing: { command: process.execPath, args: ["build/missing.js"] },
      wordy: { command: "sh", args: ["-c", "seq 9999 >&2; echo No token >&2"] },
    };
    const run = await t.print([final("Hi.")], withServers(t, servers));
    has(run.stderr, /Cannot find module .*missing.js/, /wordy.*No token/);
  });

  check("--timeout raises the limit on starting, and may be huge", async (t) => {
    // This makes every timer of 30 seconds fire at once, as if the server were slow.
    const preload = `const real = setTimeout;
      globalThis.setTimeout = (run, ms, ...rest) => real(run, ms === 30000 ? 0 : ms, ...rest);`;
    const flags = ["--yes", ...withServers(t, { tickets: TICKETS })];
    const usual = await t.print([final("Hi.")], flags, { preload });
    has(usual.stderr, /did not start in 30 s.*--timeout/);
    const ticket = action("tickets__get-ticket", { id: 7 });
    const told = await t.act([ticket], [...flags, "--timeout", "9999999"], { preload });
    has(told[0], "should give 9");
    lacks(t.stderr(), "Overflow");
  });
});
