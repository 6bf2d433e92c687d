// --native: the core, and then the hardening.
import { LONG_TASK, reports, WINDOW_TOKENS } from "../demo/long-task.ts";
import type { Request } from "../harness/scripted.ts";
import { call, final } from "../harness/tags.ts";
import { core, hardening, has, lacks, same } from "./check.ts";
import { read } from "./day3.ts";

const NATIVE = ["--native", "--yes"];
const TAGS = /<\/?(action|final|observation)/;

// Servers refuse a request unless each call is followed at once by its result.
function paired({ messages }: Request): void {
  let waiting: string[] = [];
  const ids = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  same("the distinct ids", [...new Set(ids)], ids);
  for (const { role, tool_calls = [], tool_call_id } of [
    ...messages,
    { role: "user", content: "" },
  ]) {
    if (role === "tool") same("the result's id", tool_call_id, waiting.shift());
    else same("the calls with no result", waiting, []);
    if (role === "assistant") waiting = tool_calls.map(({ id }) => id);
  }
}

export const native = [
  core(
    '"Read the code"',
    "sends the tools as schemas, and teaches no tags",
    'With `--native`, the request has a `tools` list. Each item is `{"type":"function","function":{name, description, parameters}}`, where `parameters` is a JSON Schema. No message contains `<action`. A reply with no call is the answer.',
    async (t) => {
      const run = await t.print(["Hello."], NATIVE);
      const { raw, body } = run.requests[0];
      has(
        JSON.stringify(body.tools ?? []),
        /"function":\{"name":"read_file".*"properties":\{"path"/,
      );
      lacks(raw, TAGS);
      same("the answer", run.stdout.trim(), "Hello.");
    },
  ),
  core(
    '"Read the code"',
    "pairs each call with its result",
    "Calls arrive in `delta.tool_calls`, and their `arguments` arrive in fragments. The next request contains the `assistant` message with its `tool_calls`. After that comes one `tool` message for each call, with the server's id as `tool_call_id`. A call that failed needs one too.",
    async (t) => {
      t.write({ a: "APPLE" });
      const calls = [
        ...call("x1", "read_file", { path: "a" }).calls,
        ...call("x2", "read_file", { path: "b" }).calls,
      ];
      const run = await t.print([{ text: "", calls }, "Done."], NATIVE);
      paired(run.requests[1]);
      const results = run.requests[1].messages.filter(({ role }) => role === "tool");
      same(
        "the ids",
        results.map(({ tool_call_id }) => tool_call_id),
        ["x1", "x2"],
      );
      has(results[0].content, "APPLE");
    },
  ),
  hardening("goes on in either mode, and asks the same permission", async (t) => {
    t.write({ a: "APPLE" });
    await t.print([read("a"), final("One.")]);
    const second = await t.print(
      [call("x1", "bash", { command: "touch b" }), "Two."],
      ["--continue", "--native"],
    );
    paired(second.requests[1]);
    has(second.requests[1].raw, "APPLE", '{\\"path\\":\\"a\\"}', "needs approval");
    lacks(second.requests[1].raw, TAGS);
    const { raw } = (await t.print(["Three."], ["--continue"])).requests[0];
    has(raw, "<command>touch b</command>");
    lacks(raw, "tool_call", '"tools"');
  }),
  hardening("says what a number must be, and shows an earlier one as a number", async (t) => {
    t.write({ 7: "APPLE" });
    const asText = JSON.stringify({ name: "read_file", arguments: { path: "7", offset: 1 } });
    const { raw, messages } = (await t.print([asText, "Done."], NATIVE)).requests[1];
    has(raw, '"offset":{"type":"integer","minimum":1}');
    const [shown] = messages.flatMap(({ tool_calls = [] }) => tool_calls);
    same("the arguments", JSON.parse(shown.function.arguments), { path: "7", offset: 1 });
  }),
  hardening("corrects a bad call, an empty reply and a false claim with no tags", async (t) => {
    const script = [
      "Done.",
      call("a", "fly"),
      call("b", "get_time", { zone: "UTC" }),
      "",
      call("c", "bash"),
      "Done.",
    ];
    const run = await t.print(script, [...NATIVE, "--verify", "false"]);
    has(run.told(1), "changes no file", "edit_file");
    lacks(run.told(1), "filled in");
    has(run.told(3), 'no parameter "zone"');
    for (const request of run.requests) {
      paired(request);
      lacks(request.raw, TAGS);
    }
  }),
  hardening("does not tell the person that only tags run", async (t) => {
    const inProse = 'Try this:\n{"name": "read_file", "arguments": {"path": "a"}}\nThat is all.';
    const { stderr } = await t.print([inProse, "Done."], NATIVE);
    has(stderr, "Unusable reply");
    lacks(stderr, TAGS);
  }),
  hardening("gives a signature and reasoning back to the model that made them", async (t) => {
    const extra_content = { google: { thought_signature: "SIGNED" } };
    const signed = {
      text: "",
      reasoning: "THOUGHT",
      calls: [{ id: "x", name: "get_time", args: {}, extra_content }],
    };
    const run = await t.print([signed, "Done."], [...NATIVE, "--model", "deepseek-flash"]);
    has(run.requests[1].raw, '"extra_content":{"google"', '"reasoning_content":"THOUGHT"');
    lacks((await t.print(["Hi."], [...NATIVE, "--continue"])).requests[0].raw, "SIGNED", "THOUGHT");
  }),
  hardening("gives OpenRouter its pieces of reasoning back, each whole", async (t) => {
    const parts = [{ text: "Let " }, { text: "me.", signature: "S" }];
    const deltas = parts.map((part) => ({
      reasoning_details: [{ type: "reasoning.text", index: 0, ...part }],
    }));
    const chunks = [...deltas, { tool_calls: [{ id: "x", function: { name: "get_time" } }] }].map(
      (delta) => ({ choices: [{ delta }] }),
    );
    const body = `${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("")}data: [DONE]\n\n`;
    const run = await t.print([{ status: 200, body }, "Done."], NATIVE);
    has(
      run.requests[1].raw,
      '"reasoning_details":[{"type":"reasoning.text","index":0,"text":"Let me.","signature":"S"}]',
    );
  }),
  hardening("leaves no call without its result, through summaries and a huge call", async (t) => {
    const files = Object.keys(reports());
    t.write(reports());
    const replies = [
      call("same", "write_file", { path: "big", content: "x".repeat(20_000) }),
      ...files.map((path) => call("same", "read_file", { path })),
    ];
    const script = ({ body }: Request) =>
      body.tools ? (replies.shift() ?? "Done.") : "A summary.";
    const run = await t.chat(
      script,
      [LONG_TASK],
      [...NATIVE, "--context-window", String(WINDOW_TOKENS)],
    );
    has(run.requests.at(-1)?.raw ?? "", "A summary.");
    run.requests.forEach(paired);
    same("the exit code", run.code, 0);
  }),
  hardening("leaves no call without its result after Ctrl+C or a kill", async (t) => {
    for (const signal of ["SIGINT", "SIGKILL"] as const) {
      const calls = ["x1", "x2"].map((id) => ({
        id,
        name: "bash",
        args: { command: `touch ${signal}; sleep 100` },
      }));
      const run = await t.start([{ text: "", calls }], ["-p", "Go.", ...NATIVE]);
      await run.until(() => t.exists(signal));
      run.child.kill(signal);
      await run.closed;
      const [request] = (await t.print(["Hi."], [...NATIVE, "--continue"])).requests;
      paired(request);
      has(request.raw, '"tool_call_id":"x2"');
    }
  }),
  hardening("says that it does not speak Anthropic's format", async (t) => {
    const run = await t.print(["Hi."], ["--api", "anthropic"], { env: { TAGLOOP_NATIVE: "1" } });
    same("the exit code", run.code, 2);
    has(run.stderr, "--native does not speak");
  }),
  hardening("answers a wrong call by its id, and runs the good one beside it", async (t) => {
    t.write({ a: "APPLE" });
    const calls = [
      ...call("x1", "edit_file", { path: "a", old_string: "A" }).calls,
      ...call("x2", "read_file", { path: "a" }).calls,
    ];
    const flags = [...NATIVE, "--body", '{"tool_choice":"auto"}'];
    const run = await t.chat([{ text: "", calls }, "Done."], ["go", "more", "/compact"], flags);
    has(run.requests[1].raw, /old_string[^}]*"tool_call_id":"x1".*APPLE/);
    same(
      "each tool_choice",
      run.requests.map(({ body }) => body.tool_choice),
      ["auto", "auto", "auto", undefined],
    );
  }),
];
