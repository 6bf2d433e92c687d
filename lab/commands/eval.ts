// `npm run eval`: scores the agent on small tasks, against whatever endpoint is configured.

import { HELP, type Options, type Request, readRequest } from "../eval/options.ts";
import { formatList, formatRun, formatTable, writeResults } from "../eval/report.ts";
import { type Run, runTask } from "../eval/run.ts";
import { selfCheck } from "../eval/self-check.ts";
import { type Task, withDownloads } from "../eval/task.ts";

const EXIT = { ran: 0, failed: 1, badSettings: 2, interrupted: 130 };

function stop(code: number, reason: string): number {
  console.error(`eval: ${reason}`);
  return code;
}

/** Fills `runs` as it goes, so that an eval that stops early still has something to show. */
async function runAll(options: Options, runs: Run[], signal: AbortSignal): Promise<number> {
  const planned = options.tasks.length * options.repeat;
  // Round by round, so that stopping early leaves every task with about as many runs.
  for (let round = 1; round <= options.repeat; round++) {
    for (const task of options.tasks) {
      process.stderr.write(`[${runs.length + 1}/${planned}] ${task.name} … `);
      const outcome = await runTask(task, round, options, signal);
      console.error(outcome.kind === "judged" ? formatRun(outcome.run) : "stopped");
      if (outcome.kind === "interrupted") return stop(EXIT.interrupted, "Interrupted.");
      if (outcome.kind === "bad-settings") return stop(EXIT.badSettings, outcome.reason);

      const { run } = outcome;
      const broke = run.status === "error" || run.status === "crash";
      // A score of zero would blame the model for an endpoint that was never reached.
      if (broke && [...runs, run].every(({ replies }) => replies === 0)) {
        return stop(EXIT.failed, `No reply from the model. ${run.reason || "The agent crashed."}`);
      }
      runs.push(run);
      await writeResults(runs, options);
    }
  }
  return EXIT.ran;
}

async function evaluate(options: Options): Promise<number> {
  const interrupt = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => interrupt.abort());
  const runs: Run[] = [];
  const code = await runAll(options, runs, interrupt.signal);
  if (runs.length > 0) console.log(`\n${formatTable(runs)}\n\nLogs and results: ${options.out}`);
  return code;
}

/** Everything is downloaded before the first run, so a failed download is never part of a score. */
async function downloadAll(tasks: Task[]): Promise<Task[]> {
  const ready: Task[] = [];
  for (const task of tasks) {
    if (task.download) console.error(`Downloading the package for ${task.name} …`);
    ready.push(await withDownloads(task));
  }
  return ready;
}

async function selfCheckAll(tasks: Task[]): Promise<number> {
  let valid = 0;
  for (const task of tasks) {
    const problem = await selfCheck(task);
    console.log(`${task.name}: ${problem ?? "valid"}`);
    if (problem === null) valid++;
  }
  console.log(`\nValid tasks: ${valid} of ${tasks.length}.`);
  return valid === tasks.length ? EXIT.ran : EXIT.failed;
}

async function main(): Promise<number> {
  let request: Request;
  try {
    request = await readRequest(process.argv.slice(2), process.env);
  } catch (error) {
    return stop(EXIT.badSettings, (error as Error).message);
  }
  if (request.kind === "run") {
    return evaluate({ ...request.options, tasks: await downloadAll(request.options.tasks) });
  }
  if (request.kind === "self-check") return selfCheckAll(await downloadAll(request.tasks));
  console.log(request.kind === "help" ? HELP : formatList(request.tasks));
  return EXIT.ran;
}

process.exitCode = await main().catch((error: Error) => stop(EXIT.failed, error.message));
