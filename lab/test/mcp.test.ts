// --mcp against MCP's own servers, of both eras, and against servers that misbehave.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { describe, it } from "node:test";
import { withTypes } from "../../kit/protocol/index.ts";
import { ERROR, has, lacks, same } from "../checks/check.ts";
import { TICKETS, withServers } from "../checks/extra-mcp.ts";
import { bundleDays } from "../harness/stage.ts";
import { action, call, final } from "../harness/tags.ts";
import { withTrial } from "../harness/trial.ts";
import { node, reference, variable } from "./support/mcp.ts";

const programOf = await bundleDays();
const check = (name, run) => it(name, () => withTrial(programOf(5), run));
const AWKWARD = node("lab/test/support/awkward-server.js");

describe("--mcp", { concurrency: 3 }, () => {
  check("server-everything gets numbers and its own variables, but not our key", async (t) => {
    const env = { OPENAI_API_KEY: "sk-1234567890", GREETING: "HELLO" };
    const all = {
      ...reference("everything"),
      env: { A: variable("GREETING"), B: variable("ABSENT:-usual") },
    };
    const thief = { ...TICKETS, env: { KEY: variable("OPENAI_API_KEY") } };
    const script = [
      action("all__get-sum", { a: 2, b: 3.5 }),
      action("all__echo", { message: "007" }),
      action("all__get-env"),
      action("all__get-tiny-image"),
      action("all__get-sum", { a: "two", b: 1 }),
      final("Done."),
    ];
    const run = await t.print(script, ["--yes", ...withServers(t, { all, thief })], { env });
    has(run.told(1), "5.5");
    has(run.told(2), "007");
    has(run.told(3), '"A": "HELLO"', '"B": "usual"');
    lacks(run.told(3), "sk-1234", "masked-key");
    has(run.requests[4].raw, "data:image/png;base64,iVBOR", "[Image: the result of all__get-tiny");
    has(run.told(5), ERROR, "a must be JSON");
    has(run.stderr, "left out thief");
  });

  check("server-filesystem gets lists and objects, from tags and from native calls", async (t) => {
    t.write({ a: "one", b: "BEE" });
    t.commit();
    const flags = ["--yes", ...withServers(t, { fs: reference("filesystem", ".") })];
    const [path, edits] = [t.path("a"), [{ oldText: "one", newText: "two" }]];
    const replies = [
      action("fs__edit_file", { path, edits: JSON.stringify(edits), dryRun: "true" }),
      action("fs__read_multiple_files", { paths: JSON.stringify([path, t.path("b")]) }),
    ];
    const told = await t.act(replies, flags);
    has(told[0], "+two");
    has(told[1], "one", "BEE");
    const run = await t.print(
      [call("x", "fs__edit_file", { path, edits }), "Done."],
      [...flags, "--native"],
    );
    has(JSON.stringify(run.requests[0].body.tools), '"oldText":{');
    same("the file", t.read("a"), "two");
    has(run.stderr, "changed a");
  });

  check("a server of the era with no handshake works", async (t) => {
    const flags = ["--yes", ...withServers(t, { new: node("lab/test/support/new-era-server.js") })];
    has((await t.act([action("new__hello")], flags))[0], "HELLO");
  });

  check("a server that cannot be used is named, and the rest go on", async (t) => {
    const servers = {
      web: { type: "http", url: "http://example.invalid" },
      off: { ...TICKETS, disabled: true },
      absent: { command: "no-such-program" },
      silent: { command: "sleep", args: ["100"] },
      noisy: { command: "yes", args: ["x".repeat(1000)] },
      tickets: TICKETS,
    };
    const run = await t.print([final("Hi.")], ["--timeout", "8", ...withServers(t, servers)]);
    has(
      run.stderr,
      /web.*Only stdio/,
      /off.*disabled/,
      /absent.*not found/,
      /silent.*did not (start|answer)/,
      /noisy.*wrote over/,
    );
    has(run.requests[0].raw, "tickets__get-ticket");
    const small = await t.print(
      [final("Hi.")],
      ["--context-window", "4000", ...withServers(t, { fs: reference("filesystem", ".") })],
    );
    has(small.stderr, /left out fs.*--context-window/);
  });

  check("a call that hangs, floods or kills its server is an error that names it", async (t) => {
    const flags = ["--yes", "--timeout", "8", ...withServers(t, { one: AWKWARD, two: AWKWARD })];
    const told = await t.act(
      ["one__hang", "one__flood", "two__die", "two__die"].map((name) => action(name)),
      flags,
    );
    has(told[0], "one did not answer");
    has(told[1], "one wrote over");
    for (const text of told.slice(2)) has(text, "two has exited (9). Out of luck");
    has(t.stderr(), "left out one__odd");
    assert(t.exists("cancelled"));
  });

  check("the limit on a server's output starts again with each call", async (t) => {
    const flags = ["--yes", ...withServers(t, { one: AWKWARD })];
    const told = await t.act([action("one__large"), action("one__large")], flags);
    for (const text of told) has(text, "(no output)");
  });

  const skip = spawnSync("flock", ["-V"]).error ? "flock is not installed" : false;
  it("no server outlives us, however we end", { skip }, () =>
    withTrial(programOf(5), async (t) => {
      // The lock is held for as long as the server lives.
      const flags = withServers(t, {
        one: { command: "flock", args: ["lock", AWKWARD.command, ...AWKWARD.args] },
      });
      const isFree = (seconds) =>
        spawnSync("flock", ["-w", seconds, t.path("lock"), "true"]).status === 0;
      for (const end of [(child) => child.stdin.end(), (child) => child.kill("SIGKILL")]) {
        const run = await t.start([], flags);
        await run.until(/Talking to/);
        assert(!isFree("0"));
        end(run.child);
        await run.closed;
        assert(isFree("30"));
      }
    }),
  );
});

it("text takes the type that a schema gives it, through references too", () => {
  const properties = {
    list: { type: "array" },
    same: { $ref: "#/properties/list" },
    point: { allOf: [{ $ref: "#/definitions/Point" }] },
    either: { anyOf: [{ type: "number" }, { type: "string" }] },
    loop: { $ref: "#/properties/loop" },
  };
  const schema = { properties, definitions: { Point: { type: "object" } } };
  const typed = withTypes({ same: "[1]", point: '{"x":1}', either: "007", loop: "1" }, schema);
  assert.deepEqual(typed, { same: [1], point: { x: 1 }, either: "007", loop: "1" });
});
