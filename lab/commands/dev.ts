// npm run dev: runs a day in the caller's folder, or plays its demo when no model is set up.
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setImmediate as afterInput, setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { readSettingsFile } from "../../kit/settings/file.ts";
import { FLAGS } from "../../kit/settings/flags.ts";
import { createLookUp } from "../../kit/settings/lookup.ts";
import { CALLER, DAYS, dayFolder, ROOT, refuse } from "../harness/course.ts";

const PIPE_WAIT_MS = 2000; // Only a pipe that stays open and silent makes us wait this long.

const [given = "", ...flags] = process.argv.slice(2);
const path = given && [resolve(CALLER, given), resolve(ROOT, given)].find(existsSync);
if (!path) refuse(`${given ? `There is no ${given}. ` : ""}Try: npm run dev -- day1/index.ts`);
const entry = statSync(path).isDirectory() ? join(path, "index.ts") : path;
const day = DAYS.find((day) => entry === join(dayFolder(day), "index.ts"));

if (day && flags.length === 0 && !hasSettings() && !(await hasPipedInput())) {
  const { playDemo } = await import("../demo/play.ts");
  process.exitCode = await playDemo(day);
} else {
  // In this same process, so that Ctrl+C and the exit code need no passing on.
  process.chdir(CALLER);
  process.argv = [process.argv[0], entry, ...flags];
  await import(pathToFileURL(entry).href);
}

function hasSettings(): boolean {
  try {
    const lookUp = createLookUp(FLAGS, {}, readSettingsFile(""));
    return FLAGS.some(({ name }) => lookUp(name).place !== "default");
  } catch {
    return true; // the day will say what is wrong with the file
  }
}

// A question piped in is the person's own task, and must never get the demo's canned answer.
async function hasPipedInput(): Promise<boolean> {
  if (process.stdin.isTTY) return false;
  await Promise.race([once(process.stdin, "readable"), sleep(PIPE_WAIT_MS, null, { ref: false })]);
  await afterInput(); // On a busy machine, the time can pass before Node has read anything.
  const piped = process.stdin.readableLength > 0;
  process.stdin.destroy();
  return piped;
}
