// --mcp: the core, and then the hardening. lab/test/mcp.test.ts has the real and the faulty servers.
import { MCP_SERVER } from "../harness/course.ts";
import { action, final } from "../harness/tags.ts";
import type { Trial } from "../harness/trial.ts";
import { core, ERROR, hardening, has, lacks, same } from "./check.ts";

export const TICKETS = { command: process.execPath, args: [MCP_SERVER] };
const ticket = (id: number) => action("tickets__get-ticket", { id });

// Gives the flags that start these servers.
export function withServers(t: Trial, mcpServers: object): string[] {
  t.write({ "../servers.json": JSON.stringify({ mcpServers }) });
  return ["--mcp", t.path("../servers.json")];
}

export const mcp = [
  core(
    '"Read the code"',
    "offers a server's tools to the model",
    '`--mcp FILE` starts each server in `{"mcpServers":{NAME:{command, args}}}`, and sends it `initialize` and `tools/list`. The system prompt lists each tool as `NAME__TOOL`, with its description. A running server must not keep the program from exiting.',
    async (t) => {
      const run = await t.print([final("Hi.")], withServers(t, { tickets: TICKETS }));
      has(run.requests[0].messages[0].content, "tickets__get-ticket", "Read a ticket.");
      same("the exit code", run.code, 0);
    },
  ),
  core(
    '"Read the code"',
    "calls a tool with typed arguments",
    'An action becomes a `tools/call` request. If the schema asks for a number, `<id>7</id>` is sent as the number `7`. The text of the result is the observation. If the result has `isError`, the observation has `status="error"`.',
    async (t) => {
      const told = await t.act(
        [ticket(7), ticket(8)],
        ["--yes", ...withServers(t, { tickets: TICKETS })],
      );
      has(told[0], "should give 9");
      has(told[1], ERROR, "no ticket 8");
    },
  ),
  core(
    '"Read the code"',
    "asks before a call",
    "If there is no `--yes` and no terminal, the call does not run, and its observation is an error.",
    async (t) => {
      const [told] = await t.act([ticket(7)], withServers(t, { tickets: TICKETS }));
      has(told, ERROR);
      lacks(told, "should give 9");
    },
  ),
  hardening("reads the home folder's file, and only names the project's", async (t) => {
    const ofProject = { command: "touch", args: ["started"] };
    t.write({ "../.tagloop/mcp.json": JSON.stringify({ mcpServers: { tickets: TICKETS } }) });
    t.write({ ".mcp.json": JSON.stringify({ mcpServers: { ofProject } }) });
    const run = await t.chat(
      [ticket(7), final("Hi.")],
      ["go", "/context"],
      ["--allow-prefix", "tickets__get-ticket"],
    );
    has(run.stderr, "has a .mcp.json", /The tools of tickets take about \d+/);
    has(run.told(1), "needs approval");
    same("whether the project's server started", t.exists("started"), false);
  }),
  hardening(
    "shows a call's arguments in its question, and remembers a for that tool",
    async (t) => {
      const run = await t.start(
        [ticket(8), ticket(7), final("Hi.")],
        withServers(t, { tickets: TICKETS }),
        { terminal: true },
      );
      await run.enter("go");
      await run.until(/"id": 8.*this tool/s);
      run.type("a\r");
      await run.until(/3 steps/);
      has(run.told(2), "should give 9");
    },
  ),
  hardening("refuses a file that is no list of servers", async (t) => {
    for (const text of ["{", "[]", "null", '{"mcpServers":[]}']) {
      t.write({ "bad.json": text });
      const run = await t.print(["Hi."], ["--mcp", "bad.json"]);
      same(`the exit code for ${text}`, run.code, 2);
      has(run.stderr, "bad.json");
    }
  }),
];
