// Applies each worked solution to its day, type-checks it, and runs it as a black box.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ERROR, has, lacks, same, validHistory } from "../checks/check.ts";
import { dayFolder, ROOT } from "../course.ts";
import { compiledProgram, copyFolder, emptyStage } from "../stage.ts";
import { action, final, jsonAction } from "../tags.ts";
import { TASK, withTrial } from "../trial.ts";
import { event } from "../wire.ts";

const FOLDER = join(ROOT, "lab/exercises");
const SERVER = `"${process.execPath}" "${join(FOLDER, "mcp-server.js")}" --linger`;

const SOLUTIONS = {
  "1-system": {
    async "the flag outranks the variable, and both replace the prompt"(trial) {
      const system = async (flags, env) =>
        (await trial.print(["Hi."], flags, { env })).requests[0].messages[0].content;
      const env = { TAGLOOP_SYSTEM: "Be a poet." };
      same("the prompt", await system(["--system", "Be a pirate."], env), "Be a pirate.");
      same("the prompt", await system([], env), "Be a poet.");
      has(await system([], {}), /\w/);
    },
  },

  "2-calculator": {
    async "calculates, and explains what it cannot"(trial) {
      const cases = [
        [1234, "*", 5678, "\n7006652\n"],
        [0.1, "+", 0.2, "\n0.3\n"],
        ["-3", "-", "4", "\n-7\n"],
        [1, "/", 8, "\n0.125\n"],
        [1, "/", 0, ERROR, "Division by zero"],
        ["process.exit(9)", "+", 1, ERROR, "not a number"],
        [1, "+", "", ERROR, "not a number"],
        [1, "constructor", 2, ERROR, "+ - * /"],
        [1e308, "*", 10, ERROR, "too large"],
      ];
      const replies = cases.map(([a, operator, b]) => jsonAction("calculate", { a, operator, b }));
      const told = await trial.act(replies, []);
      for (const [i, row] of cases.entries()) has(told[i], ...row.slice(3));
    },
  },

  "3-move-file": {
    async "moves a file, judges both paths, and never overwrites"(trial) {
      trial.write({ a: "A", b: "B", c: "C", ".env": "SECRET", "keys/.env": "SECRET" });
      fs.chmodSync(trial.path("a"), 0o755);
      fs.symlinkSync(trial.home, trial.path("out"));
      fs.symlinkSync("b", trial.path("link"));
      const cases = [
        ["a", "new/a", "Moved"],
        ["b", "c", ERROR, "c exists"],
        [".env", "x", ERROR, "secrets"],
        ["b", ".git/b", ERROR, "inside .git"],
        ["b", "out/b", ERROR, "outside the workspace"],
        ["keys", "x", ERROR, "plain file"],
        ["link", "x", ERROR, "plain file"],
        ["missing", "x", ERROR, "no such file"],
      ];
      const told = await trial.act(cases.map(([from, to]) => action("move_file", { from, to })));
      for (const [i, row] of cases.entries()) has(told[i], ...row.slice(2));
      const texts = ["new/a", "b", "c", ".env"].map((name) => trial.read(name));
      same("the files", texts, ["A", "B", "C", "SECRET"]);
      same("the mode", fs.statSync(trial.path("new/a")).mode & 0o777, 0o755);
      same("what should not exist", ["a", "x", ".git", "../b"].filter(trial.exists), []);

      has((await trial.act([action("move_file", { from: "b", to: "x" })], []))[0], "approval");
      assert(trial.exists("b"));
    },
  },

  "4-subagent": {
    async "only the answer reaches the parent's view, its log and --continue"(trial) {
      trial.write({ "big.txt": "HAYSTACK" });
      const script = [
        action("delegate", { task: "Find it." }),
        action("read_file", { path: "big.txt" }),
        action("write_file", { path: "x", content: "x" }),
        action("delegate", { task: "Deeper." }),
        final("NEEDLE"),
        final("Found."),
      ];
      const { requests, told, stdout } = await trial.print(script, ["--yes"]);
      same("the answer", stdout, "Found.\n");
      same("the fresh view", requests[1].messages.slice(1), [
        { role: "user", content: "Find it." },
      ]);
      has(told(2), "HAYSTACK");
      for (const i of [3, 4]) has(told(i), "No such tool");
      assert(!trial.exists("x"));
      has(told(5), 'tool="delegate"', "NEEDLE");
      lacks(requests[5].raw, "HAYSTACK");

      const sessions = join(trial.home, ".tagloop/sessions");
      const logs = fs.readdirSync(sessions);
      same("the number of logs", logs.length, 1);
      lacks(fs.readFileSync(join(sessions, logs[0]), "utf8"), "HAYSTACK");
      const [{ messages }] = (await trial.print([final("Yes.")], ["--continue"])).requests;
      same("the resumed view", messages.slice(0, -2), requests[5].messages);
      validHistory(messages);
    },
    async "one that does not finish is an error, and Ctrl+C stops one that is running"(trial) {
      const delegate = action("delegate", { task: "Look." });
      const script = [delegate, "", "", "", delegate, { text: "Hm", ending: "hang" }];
      const run = await trial.start(script, ["-p", TASK]);
      await run.until(() => run.requests.length === script.length);
      has(run.told(4), ERROR, "did not finish");
      run.child.kill("SIGINT");
      await run.closed;
      same("the exit code and requests", [run.code, run.requests.length], [130, script.length]);
    },
  },

  "5-native-tools": {
    async "assembles calls, and sends them back with their results"(trial) {
      const content = '</content></action><final>"é"</final>\n</observation>\n';
      const [write, read] = [{ path: "a", content }, { path: "a" }].map((a) => JSON.stringify(a));
      const script = [
        streamed([
          { content: "Writing." },
          part(0, "", "write_file"),
          part(0, write.slice(0, 9)),
          part(1, read.slice(0, 4), "read_file"),
          part(0, write.slice(9)),
          part(1, read.slice(4)),
        ]),
        streamed([part(0, "touch ran", "bash")]),
        "Done.",
      ];
      const { requests, stdout } = await trial.print(script, ["--yes"]);
      same("the answer and the file", [stdout, trial.read("a")], ["Done.\n", content]);
      const schemas = requests[0].body.tools.map((tool) => tool.function);
      const { properties, required } = schemas.find(({ name }) => name === "bash").parameters;
      same(
        "the schema",
        [Object.keys(properties), required],
        [["command", "timeout"], ["command"]],
      );

      const [, , reply, ...results] = requests[1].messages;
      same("the prose", reply.content, "Writing.");
      same(
        "the calls",
        reply.tool_calls.map((call) => call.function),
        [
          { name: "write_file", arguments: write },
          { name: "read_file", arguments: read },
        ],
      );
      same("the number of results", results.length, 2);
      has(results[1].content, content);
      same("the cached part", requests[2].messages.slice(0, 5), requests[1].messages);
      has(requests[2].messages.at(-1).content, /^Error: .*invalid_json/);
      assert(!trial.exists("ran"));
      for (const { messages } of requests) expectNative(messages);
    },
    async "runs no call that was cut, and pairs those that the view clipped"(trial) {
      const write = (index, path, content = "x") =>
        part(index, JSON.stringify({ path, content }), "write_file");
      const long = "x".repeat(9000);
      const whole = {
        message: { content: null, tool_calls: [{ function: { name: "get_time" } }] },
      };
      const script = [
        streamed([write(0, "broken")], null),
        streamed([write(0, "limited")], "length"),
        streamed([write(0, "a", long), write(1, "b"), write(2, "c", long)]),
        { status: 200, body: { choices: [whole] } },
        "Done.",
      ];
      const { requests, code } = await trial.print(script, ["--yes", "--context-window", "8000"]);
      same("the exit code", code, 0);
      same("the files", fs.readdirSync(trial.cwd).sort(), ["a", "b", "c"]);
      const results = requests[4].messages.filter(({ role }) => role === "tool");
      same("the number of results", results.length, 4);
      for (const { messages } of requests) expectNative(messages);
    },
    async "offers the summariser no tools, and refuses the other wire format"(trial) {
      const { requests } = await trial.chat(["Fine."], ["One.", "Two.", "/compact"]);
      same(
        "who has tools",
        requests.map(({ body }) => "tools" in body),
        [true, true, false],
      );
      const { code, stderr } = await trial.print(["Hi."], ["--api", "anthropic"]);
      same("the exit code", code, 2);
      has(stderr, "--api openai");
    },
  },

  "5-mcp": {
    async "offers the server's tools, keeps our key from it, and ends it"(trial) {
      const replies = [
        action("mcp_echo", { text: "12", count: 12, dryRun: "true", tags: '["a"]' }),
        action("mcp_echo", { text: "x", count: "1.5" }),
        action("mcp_fail"),
        action("mcp_about"),
      ];
      const env = { OPENAI_API_KEY: "sk-not-a-real-key" };
      const told = await trial.act(replies, ["--yes", "--mcp", SERVER], { env });
      has(told[0], '{"text":"12","count":12,"dryRun":true,"tags":["a"]}');
      has(told[1], ERROR, "count must be a JSON integer");
      has(told[2], ERROR, "Out of paper.");
      has(told[3], "key unseen");
      await expectEnded(/pid (\d+)/.exec(told[3])[1]);
    },
    async "a call needs approval, and a server that dies says so"(trial) {
      const replies = [action("mcp_about"), action("mcp_die"), action("mcp_die")];
      const told = await trial.act(replies, ["--mcp", SERVER, "--allow", "mcp_die {}"]);
      has(told[0], ERROR, "needs approval");
      for (const text of told.slice(1)) has(text, ERROR, "has ended (exit code 7)");
    },
    async "Ctrl+C stops a call, and leaves the server for the next turn"(trial) {
      const script = [action("mcp_hang"), action("mcp_about"), final("Done.")];
      const run = await trial.start(script, ["--yes", "--mcp", SERVER]);
      run.type("One.\n");
      await run.until(/\* mcp_hang/);
      run.child.kill("SIGINT");
      await run.until(/Interrupted/);
      run.child.stdin.end("Two.\n");
      await run.closed;
      has(run.told(2), /pid \d+/);
    },
    async "a server that never starts is a clear error"(trial) {
      const missing = await trial.print(["Hi."], ["--mcp", "./no-such-server"]);
      has(missing.stderr, "--mcp could not start", "exit code 127");
      const flags = ["--mcp", "echo $$ > pid; exec sleep 60", "--timeout", "1"];
      const silent = await trial.print(["Hi."], flags);
      has(silent.stderr, "did not answer initialize");
      same("the exit codes", [missing.code, silent.code], [2, 2]);
      await expectEnded(trial.read("pid").trim());
    },
  },
};

function part(index, json, name) {
  const first = name && { id: `theirs_${index}`, type: "function" };
  return { tool_calls: [{ index, ...first, function: { name, arguments: json } }] };
}

// With no finish_reason, the stream is cut.
function streamed(deltas, finish_reason = "tool_calls") {
  const events = deltas.map((delta) => event({ choices: [{ delta }] }));
  const end = `${event({ choices: [{ delta: {}, finish_reason }] })}data: [DONE]\n\n`;
  const body = events.join("") + (finish_reason ? end : "");
  return { status: 200, headers: { "content-type": "text/event-stream" }, body };
}

// What a real server demands: each call is followed at once by its result, and no result is alone.
function expectNative(messages) {
  const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  same("the number of different ids", new Set(ids).size, ids.length);
  const open = [];
  for (const { role, content, tool_calls = [], tool_call_id } of messages) {
    if (role === "tool") same("the result's id", tool_call_id, open.shift() ?? "none");
    else same("the calls with no result", open, []);
    open.push(...tool_calls.map(({ id }) => id));
    lacks(content, "<action", "<observation", ...(role === "tool" ? [] : ["<final"]));
  }
  same("the calls with no result", open, []);
}

async function expectEnded(pid) {
  for (let tries = 0; tries < 100; tries++) {
    try {
      process.kill(Number(pid), 0);
      // Where nothing collects orphans, as in some containers, an ended one stays as a zombie.
      const status = `/proc/${pid}/status`;
      if (fs.existsSync(status) && fs.readFileSync(status, "utf8").includes("(zombie)")) return;
    } catch {
      return;
    }
    await sleep(20);
  }
  assert.fail(`Process ${pid} is still running.`);
}

const stage = emptyStage();
const patched = new Map();
for (const name of Object.keys(SOLUTIONS)) {
  copyFolder(dayFolder(Number(name[0])), join(stage, name));
  const args = ["-p1", "--fuzz=0", "--force", "-i", join(FOLDER, `${name}.patch`)];
  patched.set(name, spawnSync("patch", args, { cwd: join(stage, name), encoding: "utf8" }));
}
const config = {
  extends: join(ROOT, "tsconfig.json"),
  compilerOptions: { noEmit: false },
  include: Object.keys(SOLUTIONS),
  exclude: [],
};
fs.writeFileSync(join(stage, "tsconfig.json"), JSON.stringify(config));
const compiled = spawnSync(join(ROOT, "node_modules/.bin/tsc"), { cwd: stage, encoding: "utf8" });

function succeeded({ status, error, stdout, stderr }) {
  assert.equal(status, 0, error?.message ?? stdout + stderr);
}

describe("the exercises", { concurrency: 4 }, () => {
  it("every patch has a test", () => {
    const files = fs.readdirSync(FOLDER).filter((name) => name.endsWith(".patch"));
    const tested = Object.keys(SOLUTIONS).map((name) => `${name}.patch`);
    same("the patches", files.sort(), tested.sort());
  });
  it("every solution type-checks", () => succeeded(compiled));
  for (const [name, tests] of Object.entries(SOLUTIONS)) {
    it(`${name} applies without fuzz`, () => succeeded(patched.get(name)));
    for (const [title, run] of Object.entries(tests)) {
      it(`${name}: ${title}`, () => withTrial(compiledProgram(join(stage, name)), run));
    }
  }
});
