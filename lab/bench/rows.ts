// The bench's rows: what each measures, and the target that it is held to.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import {
  editLargeFile,
  floodOutput,
  longAnswer,
  makeRepository,
  NEEDLE,
  readLastPage,
  readSmallFiles,
  runCommandsIn,
  searchIn,
} from "./jobs.ts";
import { resumeLog } from "./long-log.ts";
import { countPrefixes } from "./prefix.ts";
import { judge, judgeRatio, type Line, show } from "./report.ts";
import { type Bench, type Entry, median, medians } from "./rounds.ts";
import { type Job, ONE_REPLY, type Run, run } from "./run.ts";

export const ROWS: Record<string, (bench: Bench) => Promise<Line[]>> = {
  reply,
  memory,
  steps,
  request,
  prefix,
  output,
  file,
  stream,
  resume,
  search,
  changes,
  sandbox,
  edits,
};

const MAX_REQUEST_BYTES = 3200;
const MAX_PEAK_MIB = 130;
const MAX_GROWTH = 12; // times the time, for ten times the size
const MAX_COMMAND_MS = 300;
const MAX_SANDBOX_MS = 30;
const SMALL_WINDOW_TOKENS = 4000;

async function reply(bench: Bench): Promise<Line[]> {
  const entries = [bench.tagloop, bench.floor, bench.pi].map((who): Entry => [who, ONE_REPLY]);
  const [ours, floor, pi] = await medians(bench, entries, (run) => run.exitedAt);
  const measure = "One reply, start to exit";
  return [
    compare(measure, "ms", ours, ["floor", floor], 1.2),
    compare(measure, "ms", ours, ["pi", pi], 1 / 3),
  ];
}

async function memory(bench: Bench): Promise<Line[]> {
  const job: Job = { ...ONE_REPLY, weigh: true };
  const entries = [bench.tagloop, bench.floor, bench.pi].map((who): Entry => [who, job]);
  const [ours, floor, pi] = await medians(bench, entries, (run) => run.peakMiB);
  const line = compare("One reply, peak memory", "MiB", ours, ["pi", pi], 1 / 2);
  return [{ ...line, beside: `${line.beside} (floor: ${show(floor, "MiB")})` }];
}

async function steps(bench: Bench): Promise<Line[]> {
  const [short, long] = [50, 500].map((count) => readSmallFiles(bench.place, count));
  const entries: Entry[] = [...withPi(bench, short), [bench.tagloop, long]];
  const [ours, pi, oursLong] = await medians(bench, entries, ({ requests }) => {
    const count = requests.length - 1;
    return (requests[count].at - requests[0].at) / count;
  });
  return [
    compare("Time per step, in a run of 50 reads", "ms", ours, ["pi", pi], 1 / 2),
    compare("Time per step, in a run of 500 reads", "ms", oursLong, ["50 reads", ours], 2),
  ];
}

async function request(bench: Bench): Promise<Line[]> {
  const once = { ...bench, runs: 1 }; // a size does not vary
  const size = (run: Run) => run.requests[0].body.length;
  const [ours, pi] = await medians(once, withPi(bench, ONE_REPLY), size);
  return [cap("First request, no AGENTS.md", "bytes", MAX_REQUEST_BYTES, ours, pi)];
}

async function prefix({ tagloop, place }: Bench): Promise<Line[]> {
  const job: Job = {
    ...readSmallFiles(place, 200),
    flags: ["--context-window", String(SMALL_WINDOW_TOKENS)],
    summary: "Goal: read the notes. Next: read on.",
  };
  const { pairs, extended, compactions } = countPrefixes((await run(tagloop, job, place)).requests);
  if (compactions === 0 || pairs === 0) {
    throw new Error(`The run had ${compactions} compactions and ${pairs} requests between them.`);
  }
  const measure = `Requests that only add messages, in a run with ${compactions} compactions`;
  return [{ measure, tagloop: `${extended} of ${pairs}`, ...judge("all", extended === pairs) }];
}

async function output(bench: Bench): Promise<Line[]> {
  const [ours, pi] = await medians(bench, withPi(bench, floodOutput(200e6)), (run) => run.peakMiB);
  return [cap("200 MB of command output, peak memory", "MiB", MAX_PEAK_MIB, ours, pi)];
}

async function file(bench: Bench): Promise<Line[]> {
  const path = join(bench.place.work, "large.txt");
  try {
    const entry: Entry = [bench.tagloop, readLastPage(path, 1e9)];
    const [ours] = await medians(bench, [entry], (run) => run.peakMiB);
    return [
      cap(
        "Reading a few lines at the 1 GB position of a file, peak memory",
        "MiB",
        MAX_PEAK_MIB,
        ours,
      ),
    ];
  } finally {
    rmSync(path, { force: true });
  }
}

// What costs the same at any size is left out, because it would hide a cost that is quadratic.
async function stream(bench: Bench): Promise<Line[]> {
  const lines: Line[] = [];
  for (const repl of [false, true]) {
    const jobs = [{ ...ONE_REPLY, repl }, longAnswer(1e5, repl), longAnswer(1e6, repl)];
    const entries = jobs.map((job): Entry => [bench.tagloop, job]);
    const waited = (run: Run) => run.printedAt - run.requests[0].at;
    const [base, small, large] = await medians(bench, entries, waited);
    const measure = `Extra time to stream a 1 MB reply (${repl ? "REPL" : "-p"})`;
    lines.push(compare(measure, "ms", large - base, ["100 kB", small - base], MAX_GROWTH));
  }
  return lines;
}

// The log is read before the first request, so here start-up has to be subtracted.
async function resume(bench: Bench): Promise<Line[]> {
  const jobs = [1, 1000, 10_000].map((count) => resumeLog(bench.place, count));
  const entries = jobs.map((job): Entry => [bench.tagloop, job]);
  const [base, small, large] = await medians(bench, entries, (run) => run.requests[0].at);
  const measure = "Extra time to resume a 10,000-step log";
  return [compare(measure, "ms", large - base, ["1,000 steps", small - base], MAX_GROWTH)];
}

async function search(bench: Bench): Promise<Line[]> {
  const [small, large] = [10_000, 100_000].map((count) => repositoryOf(bench, count));
  const entries = [small, large].map((folder): Entry => [bench.tagloop, searchIn(folder)]);
  const [ours, oursLarge] = await medians(bench, entries, timeOfStep(0));
  const gitTimes = Array.from({ length: bench.runs }, () => {
    const start = performance.now();
    execFileSync("git", ["grep", "-nE", NEEDLE], { cwd: small });
    return performance.now() - start;
  });
  return [
    compare("A search of 10,000 files", "ms", ours, ["git grep", median(gitTimes)], 3),
    compare("A search of 100,000 files", "ms", oursLarge, ["10,000", ours], MAX_GROWTH),
  ];
}

// A run's first command asks git which files it holds exactly. That is more work where git may
// have converted line ends.
async function changes(bench: Bench): Promise<Line[]> {
  const entries = [10_000, 100_000].map((count): Entry => {
    return [bench.tagloop, runCommandsIn(repositoryOf(bench, count), 2)];
  });
  const converting = makeRepository(join(bench.place.temporary, "auto"), 10_000, "* text=auto\n");
  const firsts: Entry[] = [entries[0], [bench.tagloop, runCommandsIn(converting, 1)]];
  const [first, firstConverting] = await medians(bench, firsts, timeOfStep(0));
  const [later, laterLarge] = await medians(bench, entries, timeOfStep(1));
  return [
    cap("A run's first command, in a repository of 10,000 files", "ms", MAX_COMMAND_MS, first),
    cap("The same, under `* text=auto`", "ms", MAX_COMMAND_MS, firstConverting),
    cap("A later command, in a repository of 10,000 files", "ms", MAX_COMMAND_MS, later),
    compare(
      "A later command, in a repository of 100,000 files",
      "ms",
      laterLarge,
      ["10,000", later],
      MAX_GROWTH,
    ),
  ];
}

async function sandbox(bench: Bench): Promise<Line[]> {
  const job = runCommandsIn(repositoryOf(bench, 100), 20);
  const confined = {
    ...job,
    flags: [...(job.flags ?? []), "--sandbox", "--protect", "module-0/file-99.js"],
  };
  const entries = [job, confined].map((job): Entry => [bench.tagloop, job]);
  const [bare, ours] = await medians(bench, entries, (run) =>
    median(job.steps.map((_, i) => timeOfStep(i)(run))),
  );
  const line = cap("What --sandbox adds to a command", "ms", MAX_SANDBOX_MS, ours - bare);
  return [{ ...line, beside: `without it: ${show(bare, "ms")}` }];
}

async function edits(bench: Bench): Promise<Line[]> {
  const path = join(bench.place.work, "edited.txt");
  const entries = [4, 40].map((count): Entry => [bench.tagloop, editLargeFile(path, count)]);
  const [few, many] = await medians({ ...bench, runs: 1 }, entries, (run) => run.peakMiB);
  return [compare("40 edits of a 10 MB file, peak memory", "MiB", many, ["4 edits", few], 1.5)];
}

function repositoryOf({ place }: Bench, files: number): string {
  return makeRepository(join(place.temporary, `repository-${files}`), files);
}

// A step lasts from its request to the next one.
function timeOfStep(index: number): (run: Run) => number {
  return ({ requests }) => requests[index + 1].at - requests[index].at;
}

function withPi({ tagloop, pi }: Bench, job: Job): Entry[] {
  return [tagloop, pi].map((who) => [who, job]);
}

// A line whose target is a multiple of another figure.
function compare(
  measure: string,
  unit: string,
  ours: number,
  [name, other]: [string, number],
  limit: number,
): Line {
  const beside = `${name}: ${show(other, unit)}`;
  return { measure, tagloop: show(ours, unit), beside, ...judgeRatio(ours, other, limit) };
}

// A line whose target is fixed. pi's figure is only for interest.
function cap(measure: string, unit: string, limit: number, ours: number, pi?: number): Line {
  const beside = pi === undefined ? "" : `pi: ${show(pi, unit)}`;
  const verdict = judge(`≤ ${show(limit, unit)}`, ours <= limit);
  return { measure, tagloop: show(ours, unit), beside, ...verdict };
}
