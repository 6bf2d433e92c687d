// --subagents: the delegate tool. A subagent reads a lot, and its parent sees only the answer.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { Tool } from "../kit/protocol/index.ts";
import { environmentForSubagent, type Settings } from "../kit/settings/index.ts";
import * as shell from "../kit/shell/index.ts";
import type { Listener } from "../kit/turn/index.ts";
import type { Usage } from "../kit/wire/index.ts";

// This is the part of what --json prints that we use.
type Report = { status: string; answer: string; reason: string; usage: Usage };

const MAX_AT_ONCE = 4;
const BRIEF = "Only your answer is passed on, so give every fact and file name that matters.";

export function delegate(settings: Settings, show: Listener): Tool {
  const inTurn = shell.atMostAtOnce(MAX_AT_ONCE);
  let count = 0;
  return {
    name: "delegate",
    description: `Have a subagent read, search and report, so that only its answer fills your window. \
It knows only what task says, and can change nothing. Up to ${MAX_AT_ONCE} run at once.`,
    example: '<action tool="delegate"><task>TEXT</task></action>',
    parameters: ["task"],
    readOnly: true, // So several in one reply start together.
    async run({ task }, signal) {
      const report = await inTurn(() => runSubagent(`${task}\n\n${BRIEF}`, signal));
      if (report.status !== "done") throw new Error(`The subagent stopped. ${report.reason}`);
      return report.answer;
    },
  };

  // A subagent is this same program, so it has a log, a window and retries of its own.
  async function runSubagent(task: string, signal: AbortSignal): Promise<Report> {
    signal.throwIfAborted();
    count++;
    const label = `  subagent ${count}:`;
    const session = randomUUID();
    show({ type: "subagent", session }); // This puts the name of its log in ours.
    const thisProgram = [process.execPath, ...process.execArgv, process.argv[1]];
    const environment = environmentForSubagent(settings, session); // It has our model and key.
    const child = shell.spawnTied([...thisProgram, ...flagsFor(settings)], { env: environment });
    const stop = () => child.kill(); // It still reports what it has spent.
    signal.addEventListener("abort", stop);
    child.stdin.end(task);
    createInterface(child.stderr).on("line", (line) => {
      show({ type: "notice", text: `${label} ${line}` });
    });
    const [output] = await Promise.all([text(child.stdout), once(child, "exit")]);
    signal.removeEventListener("abort", stop);
    if (!output) throw new Error("The subagent ended with no report.");
    const report: Report = JSON.parse(output);
    show({ type: "subagent", session, usage: report.usage }); // This adds its tokens to ours.
    return report;
  }
}

// It is not given --subagents, so it cannot start another. With no --yes and no terminal, it can get
// approval for nothing.
function flagsFor({ root, native }: Settings): string[] {
  const flags = [
    "--print=-", // The task comes on stdin, where it can be of any length.
    "--json",
    "--read-only",
    "--config=/dev/null", // A settings file could name another provider.
    `--cwd=${root}`,
  ];
  return native ? [...flags, "--native"] : flags;
}
