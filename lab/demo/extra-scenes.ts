// What the person types in each extra's demo, and what the scripted model replies.
import { MCP_SERVER } from "../harness/course.ts";
import { action, call, final } from "../harness/tags.ts";
import { edit, FIX, READ, type Scene, STATS } from "./scenes.ts";

const servers = { tickets: { command: process.execPath, args: [MCP_SERVER] } };

export const EXTRA_SCENES: Record<string, Scene[]> = {
  native: [
    {
      flags: ["--native", "--yes"],
      typed: ["Fix the median."],
      replies: [
        call("a7", "read_file", { path: STATS }),
        call("b8", "edit_file", { path: STATS, old: ".sort()", new: ".sort((a, b) => a - b)" }),
        "`median` now compares numbers. I have not run the tests.",
      ],
      reliesOn: { 2: '"tool_call_id":"b8"' },
      showsLastRequest: true,
    },
  ],
  mcp: [
    {
      flags: ["--mcp", "servers.json", "--yes"],
      files: { "servers.json": JSON.stringify({ mcpServers: servers }) },
      typed: ["Fix ticket 7."],
      replies: [
        action("tickets__get-ticket", { id: 7 }),
        `It says that median([10, 9, 2]) should give 9.\n${READ}`,
        FIX,
        final("`median` now compares numbers. I have not run the tests."),
      ],
      reliesOn: { 1: "should give 9" },
    },
  ],
  subagents: [
    {
      flags: ["--subagents", "--yes"],
      typed: ["Find out why the tests fail, and fix it."],
      replies: [
        action("delegate", { task: "Find the line that makes the tests fail." }),
        action("read_file", { path: "test.js" }) + READ,
        final(`In ${STATS}, .sort() orders numbers as text.`),
        FIX,
        final("`median` now compares numbers. I have not run the tests."),
      ],
      reliesOn: { 3: "orders numbers as text" },
    },
  ],
  attempts: [
    {
      flags: [
        "--attempts",
        "3",
        "--max-steps",
        "1",
        "--yes",
        "--verify",
        "npm test",
        "-p",
        `Fix the median in ${STATS}.`,
      ],
      typed: [],
      replies: [edit(".sort()", ".sort((a, b) => a > b)"), FIX],
    },
  ],
};
