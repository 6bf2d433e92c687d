// Blocks that show real data from a run: the messages of a request, a log, and MCP's messages.
import { logPaths } from "../checks/day4.ts";
import { LONG_TASK, readReports, reports, WINDOW_TOKENS } from "../demo/long-task.ts";
import { partsOf } from "../drift/one-file.ts";
import { MCP_SERVER } from "../harness/course.ts";
import type { Message } from "../harness/scripted.ts";
import { bundleDays } from "../harness/stage.ts";
import { action, call, final, jsonAction } from "../harness/tags.ts";
import { type Trial, withTrial } from "../harness/trial.ts";
import { fence } from "./markdown.ts";
import { programOf } from "./step-blocks.ts";

const ROW_CHARS = 100;
const UMBRELLA = "Do I need an umbrella in Oslo?";
const WEATHER = [jsonAction("get_weather", { city: "Oslo" }), final("Yes, it is raining.")];

const inOneFile = async <T>(day: number, use: (trial: Trial) => Promise<T>) =>
  withTrial(await programOf(partsOf(day)), use);
const inDay5 = async <T>(use: (trial: Trial) => Promise<T>) =>
  withTrial((await bundleDays())(5), use);

function rowsOf(messages: Message[], chars = ROW_CHARS): string {
  const rows = messages.map(({ role, content }) => {
    const text = content.replaceAll("\n", " ");
    return `${`${role}:`.padEnd(11)}${text.length > chars ? `${text.slice(0, chars)}…` : text}`;
  });
  return rows.join("\n");
}

export const DATA: Record<string, () => Promise<string>> = {
  async chat() {
    const lines = ["My cat is called Mochi.", "What is my cat called?"];
    const { requests } = await inOneFile(1, (t) => t.chat(["What a nice name!"], lines));
    const rows = requests[1].messages.map((message) => `  ${JSON.stringify(message)}`);
    return fence("json", `[\n${rows.join(",\n")}\n]`);
  },

  async loop() {
    const { requests } = await inOneFile(2, (t) => t.chat(WEATHER, [UMBRELLA]));
    return fence(
      "text",
      rowsOf([...requests[1].messages, { role: "assistant", content: WEATHER[1] }]),
    );
  },

  async log() {
    const log = await inOneFile(4, async (t) => {
      await t.chat(WEATHER, [UMBRELLA]);
      return t.read(logPaths(t)[0]);
    });
    return fence("json", log.trim());
  },

  // These are the last request before the first summary, and the first request after it.
  async compaction() {
    const { requests } = await inOneFile(4, (t) => {
      t.write(reports());
      return t.chat(readReports(), [LONG_TASK], ["--context-window", String(WINDOW_TOKENS)]);
    });
    const summary = requests.findIndex(({ messages }) => /summar/i.test(messages[0].content));
    const [before, after] = [summary - 1, summary + 1].map((i) => requests[i].messages);
    const start = rowsOf(before.slice(0, 4), 80);
    const skipped = `           … ${before.length - 6} more messages …`;
    return [
      fence("text", [start, skipped, rowsOf(before.slice(-2), 80)].join("\n")),
      fence(
        "text",
        rowsOf(after.slice(0, 1), 80).concat(
          "\n",
          rowsOf([after[1]], Infinity),
          "\n",
          rowsOf(after.slice(2), 80),
        ),
      ),
    ].join("\n\n");
  },

  async schema() {
    const { requests } = await inDay5((t) => t.print(["Hi."], ["--native"]));
    const tools = requests[0].body.tools as { function: { name: string } }[];
    return fence("json", JSON.stringify(tools.find((tool) => tool.function.name === "get_time")));
  },

  async calls() {
    const script = [call("a7", "read_file", { path: "a.txt" }), "Hi."];
    const { requests } = await inDay5((t) => {
      t.write({ "a.txt": "Hello" });
      return t.print(script, ["--native"]);
    });
    return fence(
      "json",
      requests[1].messages
        .slice(-2)
        .map((message) => JSON.stringify(message))
        .join("\n"),
    );
  },

  // `tee` copies what goes into the server and what comes out of it.
  async mcp() {
    const lines = await inDay5(async (t) => {
      const args = [
        "-c",
        'tee -a sent | "$0" "$1" | tee -a received',
        process.execPath,
        MCP_SERVER,
      ];
      t.write({ "mcp.json": JSON.stringify({ mcpServers: { tickets: { command: "sh", args } } }) });
      await t.act([action("tickets__get-ticket", { id: 7 })], ["--yes", "--mcp", "mcp.json"]);
      return ["sent", "received"].map((name) => t.read(name).trim().split("\n").at(-1));
    });
    return fence("json", lines.join("\n"));
  },

  async subagent() {
    const script = [
      action("delegate", { task: "Which file defines median?" }),
      action("read_file", { path: "stats.js" }),
      final("stats.js defines it."),
      final("It is in stats.js."),
    ];
    const { requests } = await inDay5((t) => {
      t.write({ "stats.js": "export function median(numbers) { … }" });
      return t.run(script, ["-p", "Where is median?", "--subagents"]);
    });
    const [child, parent] = [2, 3].map((i) =>
      fence("text", rowsOf(requests[i].messages.slice(1), 90)),
    );
    return `${child}\n\n${parent}`;
  },
};
