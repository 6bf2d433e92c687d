// The work that contenders are given, and the files that it needs.
import fs from "node:fs";
import { join } from "node:path";
import { type Job, ONE_REPLY, type Place, type Step } from "./run.ts";

const LINE = "The quick brown fox jumps over the lazy dog, and then it does so all over again.";
const BLOCK_LINES = 10_000;

// Each file differs, because an agent that repeats a step is stopped as stuck.
export function readSmallFiles({ work }: Place, count: number): Job {
  const steps = Array.from({ length: count }, (_, index): Step => {
    const path = `note-${index}.txt`;
    const expect = `This is note ${index}.`;
    fs.writeFileSync(join(work, path), `${expect}\n${LINE}\n`);
    return { tool: "read_file", args: { path }, expect };
  });
  return { ...ONE_REPLY, steps };
}

export function floodOutput(bytes: number): Job {
  // The command is sent back too, so it must not itself hold the text that proves that it ran.
  const command = `yes '${LINE}' | head -c ${bytes} && echo "Ended at $((6 * 7))."`;
  const step: Step = { tool: "bash", args: { command }, expect: "Ended at 42." };
  return { ...ONE_REPLY, steps: [step], weigh: true };
}

// Real lines, not a sparse file: the reader has to count its way through all of them.
export function readLastPage(path: string, bytes: number): Job {
  const block = Buffer.from(`${LINE}\n`.repeat(BLOCK_LINES));
  const blocks = Math.ceil(bytes / block.length);
  const expect = "This is the line that was asked for.";
  for (let i = 0; i < blocks; i++) fs.appendFileSync(path, block);
  fs.appendFileSync(path, `${expect}\n${block}`);
  const offset = blocks * BLOCK_LINES + 1;
  const step: Step = { tool: "read_file", args: { path, offset }, expect };
  return { ...ONE_REPLY, steps: [step], weigh: true };
}

export function longAnswer(bytes: number, repl: boolean): Job {
  return { steps: [], answer: `${"".padEnd(bytes - 1, `${LINE}\n`)}.`, repl };
}
