// The work that contenders are given, and the files that it needs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { type Job, ONE_REPLY, type Place, type Step } from "./run.ts";

const LINE = "The quick brown fox jumps over the lazy dog, and then it does so all over again.";
const BLOCK_LINES = 10_000;
// With the last of these, git skips writing a file for each object, which is slow.
const GIT_SETTINGS = [
  "user.name=Bench",
  "user.email=bench@example.invalid",
  "gc.auto=0",
  "core.bigFileThreshold=1",
].flatMap((setting) => ["-c", setting]);

export const NEEDLE = "need+le = [0-9]+";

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

// A committed repository of small source files, a hundred to a folder. The last one holds NEEDLE.
export function makeRepository(folder: string, count: number, attributes?: string): string {
  if (fs.existsSync(folder)) return folder;
  for (let i = 0; i < count; i++) {
    const subfolder = join(folder, `module-${Math.floor(i / 100)}`);
    if (i % 100 === 0) fs.mkdirSync(subfolder, { recursive: true });
    const lastLine = i === count - 1 ? "const needle = 42;" : `// File ${i}`;
    fs.writeFileSync(join(subfolder, `file-${i}.js`), `${`// ${LINE}\n`.repeat(12)}${lastLine}\n`);
  }
  if (attributes) fs.writeFileSync(join(folder, ".gitattributes"), attributes);
  const git = (...args: string[]) =>
    execFileSync("git", [...GIT_SETTINGS, ...args], { cwd: folder });
  git("init", "-q");
  git("add", "-A");
  git("commit", "-qm", "Start");
  git("repack", "-adq"); // A clone has one pack, and not a file for each object.
  return folder;
}

export function searchIn(folder: string): Job {
  const step: Step = { tool: "search", args: { pattern: NEEDLE }, expect: "const needle = 42;" };
  return { ...ONE_REPLY, steps: [step], flags: ["--cwd", folder] };
}

// Each command changes a tracked file.
export function runCommandsIn(folder: string, count: number): Job {
  const steps = Array.from({ length: count }, (_, i): Step => {
    const command = `echo $RANDOM >> module-0/file-${i}.js; echo "Ran $((${i} + 100))."`;
    return { tool: "bash", args: { command }, expect: `Ran ${i + 100}.` };
  });
  return { ...ONE_REPLY, steps, flags: ["--cwd", folder] };
}

export function editLargeFile(path: string, count: number): Job {
  const marks = Array.from({ length: count }, (_, i) => `mark ${i};`);
  const text = "".padEnd(10_000_000, `${LINE}\n`) + marks.join("\n");
  const steps = marks.map((old): Step => {
    return { tool: "edit_file", args: { path, old, new: `done ${old}` }, expect: "Lines: +1 -1" };
  });
  return { ...ONE_REPLY, steps, weigh: true, before: () => fs.writeFileSync(path, text) };
}
