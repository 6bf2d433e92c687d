// --subagents: adds the delegate tool. A subagent reads many files, and returns only its answer.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import * as memory from "../kit/memory/index.ts";
import type { Tool } from "../kit/protocol/index.ts";
import { environmentForSubagent, type Settings } from "../kit/settings/index.ts";
import * as shell from "../kit/shell/index.ts";
import type { Listener } from "../kit/turn/index.ts";
import type { Usage } from "../kit/wire/index.ts";

// These are the fields that we use from the subagent's --json output.
type Report = { status: string; answer: string; reason: string; session: string; usage: Usage };

const MAX_AT_ONCE = 4;
const BRIEF = "Only your answer is passed on, so give every fact and file name that matters.";

export function delegate(settings: Settings, show: Listener): Tool {
  const whenFree = shell.atMostAtOnce(MAX_AT_ONCE);
  let count = 0;
  return {
    name: "delegate",
    description: `Have a subagent read, search and report, so that only its answer fills your window. \
It knows only what task says, and cannot run commands or change anything. Up to ${MAX_AT_ONCE} run at once.`,
    example: '<action tool="delegate"><task>TEXT</task></action>',
    parameters: ["task"],
    readOnly: true, // Read-only actions in one reply run at the same time.
    async run({ task }, signal) {
      const report = await whenFree(() => runSubagent(`${task}\n\n${BRIEF}`, signal));
      if (report.status === "done") return report.answer;
      // The subagent stopped without an answer. Its log still shows what it has found.
      const findings = memory.findingsOf(settings.home, report.session);
      throw new Error(`The subagent stopped. ${report.reason}${findings}`);
    },
  };

  // A subagent is this same program, started again. So it has its own context and its own log.
  async function runSubagent(task: string, signal: AbortSignal): Promise<Report> {
    signal.throwIfAborted();
    count++;
    const label = `  subagent ${count}:`;
    const session = randomUUID();
    show({ type: "subagent", session }); // This links our log to the subagent's log.
    const thisProgram = [process.execPath, ...process.execArgv, process.argv[1]];
    // These variables make the subagent use the same model as the parent.
    const environment = environmentForSubagent(settings, session);
    const child = shell.spawnTied([...thisProgram, ...flagsFor(settings)], { env: environment });
    const stop = () => child.kill(); // A subagent that we stop still reports its tokens.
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

// We do not pass --subagents, so a subagent cannot start another one. The subagent has no terminal
// where it could ask the user, so any read that needs approval is refused.
function flagsFor({ root, native }: Settings): string[] {
  const flags = [
    "--print=-", // The task is sent on stdin, which has no length limit.
    "--json",
    "--read-only",
    "--config=/dev/null", // Load no settings file, because one could name another provider.
    `--cwd=${root}`,
  ];
  return native ? [...flags, "--native"] : flags;
}
