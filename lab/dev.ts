// npm run dev: runs a day in the caller's folder, or plays its demo when no model is set up.
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { CALLER, DAYS, dayFolder, ROOT, refuse } from "./course.ts";

const PIPE_WAIT_MS = 100;

const [given = "", ...flags] = process.argv.slice(2);
const path = given && [resolve(CALLER, given), resolve(ROOT, given)].find(existsSync);
if (!path) refuse(`${given ? `There is no ${given}. ` : ""}Try: npm run dev -- day1/index.ts`);
const entry = statSync(path).isDirectory() ? join(path, "index.ts") : path;
const day = DAYS.find((day) => entry === join(dayFolder(day), "index.ts"));

if (day && flags.length === 0 && !(await hasSettings()) && !(await hasPipedInput())) {
  const { playDemo } = await import("./demo/play.ts");
  process.exitCode = await playDemo(day);
} else {
  // In this same process, so that Ctrl+C and the exit code need no passing on.
  process.chdir(CALLER);
  process.argv = [process.argv[0], entry, ...flags];
  await import(pathToFileURL(entry).href);
}

async function hasSettings(): Promise<boolean> {
  const { FLAGS } = await import("../day5/flags.ts");
  const { loadSettings } = await import("../day5/settings.ts");
  try {
    const { find } = loadSettings([]);
    const found = (Object.keys(FLAGS) as (keyof typeof FLAGS)[]).map((flag) => find(flag));
    return found.some(({ source }) => source.includes(" in "));
  } catch {
    return true; // the day will say what is wrong with the file
  }
}

// A question piped in is the person's own task, and must never get the demo's canned answer.
async function hasPipedInput(): Promise<boolean> {
  if (process.stdin.isTTY) return false;
  await Promise.race([once(process.stdin, "readable"), sleep(PIPE_WAIT_MS)]);
  const piped = process.stdin.readableLength > 0;
  process.stdin.destroy();
  return piped;
}
