// Runs a demo as a learner would, and gives back what it printed.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { compile } from "../harness/compile.ts";
import { bareEnvironment, ROOT } from "../harness/course.ts";

const SCRATCH_HOME = /\/\S*tagloop-\w+(?=\/\.tagloop)/g;
// These are the greeting, the unchanged lines of a diff, tests that pass, and the closing advice.
const UNIMPORTANT =
  /^\s*$|^( {2}subagent \d: )?(Rules|Skills):|^Talking to|^ {2}(@@| |> |ok:)|^[-] \[|^\[demo\] That model/;

const played = new Map<string, Promise<string>>();
let compiled: Promise<string[]> | undefined;

export function transcript(...args: string[]): Promise<string> {
  const text = played.get(args.join()) ?? play(args);
  played.set(args.join(), text);
  return text;
}

async function play(args: string[]): Promise<string> {
  compiled ??= compile([join(ROOT, "lab/commands/demo.ts")]);
  const command = [process.execPath, ...(await compiled), ...args];
  const env = { ...bareEnvironment(), BUNDLED_DAYS: process.env.BUNDLED_DAYS };
  // One pipe for stdout and stderr keeps them in order.
  const { stdout } = await promisify(execFile)("sh", ["-c", '"$@" 2>&1', "-", ...command], { env });
  return stdout.trimEnd().replace(SCRATCH_HOME, "~");
}

// Times and session ids change from run to run, and token counts with paths and npm's version.
export function steady(text: string): string {
  return text
    .replace(/· [\d.]+ s\b/g, "")
    .replace(/undone\/\S+/g, "undone")
    .replace(/read_file [~/].*/g, "read_file")
    .replace(/notes-v1\/sample-\w+/g, "notes")
    .replace(/^Resumed session .*/gm, "Resumed")
    .replace(
      /^(About|From about) \d+ (tokens to \d+)?|^. +\d+ {2}(system prompt|observations|tasks)|^\[#.*\]$/gm,
      "$1",
    );
}

// Returns one run of a demo. A demo's runs are numbered from 1, and each starts with "[demo] $".
export function briefly(demo: string, run: number): string {
  const lines = demo.split(/^(?=\[demo\] \$)/m)[run].split("\n");
  return lines.filter((line) => !UNIMPORTANT.test(line)).join("\n");
}
