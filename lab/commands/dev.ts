// npm run dev: runs a day in the caller's folder, or plays its demo when no model is set up.
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setImmediate as afterInput, setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { readEndpoint } from "../../kit/settings/endpoint.ts";
import { readSettingsFile } from "../../kit/settings/file.ts";
import { FLAGS } from "../../kit/settings/flags.ts";
import { createLookUp } from "../../kit/settings/lookup.ts";
import { CALLER, DAYS, dayFolder, oneFileOf, ROOT, refuse } from "../harness/course.ts";
import { usesKit } from "../harness/learner.ts";

const PIPE_WAIT_MS = 2000; // Only a pipe that stays open and silent makes us wait this long.

const [given = "", ...flags] = process.argv.slice(2);
const path = given && [resolve(CALLER, given), resolve(ROOT, given)].find(existsSync);
if (!path) refuse(`${given ? `There is no ${given}. ` : ""}Try: npm run dev -- day1/index.ts`);
const entry = statSync(path).isDirectory() ? join(path, "index.ts") : path;
if (!existsSync(entry)) refuse(`There is no index.ts in ${path}.`);
const day = DAYS.find((day) => [join(dayFolder(day), "index.ts"), oneFileOf(day)].includes(entry));

if (day && flags.length === 0 && !hasSettings() && !(await hasPipedInput())) {
  const { playDemo } = await import("../demo/play.ts");
  process.exitCode = await playDemo(day, { entry: usesKit(entry) ? undefined : entry });
} else {
  if (!usesKit(entry)) exportSettings();
  // In this same process, so that Ctrl+C and the exit code need no passing on.
  process.chdir(CALLER);
  process.argv = [process.argv[0], entry, ...flags];
  await import(pathToFileURL(entry).href);
}

// An agent that does not use the kit finds the settings of .env in these three variables.
function exportSettings(): void {
  try {
    const { url, model, key } = readEndpoint(createLookUp(FLAGS, {}, readSettingsFile("")));
    process.env.OPENAI_BASE_URL = url("").href.replace(/\/$/, "");
    process.env.OPENAI_MODEL = model;
    process.env.OPENAI_API_KEY = key;
  } catch (error) {
    // A learner's own agent may get its settings in another way, so it still runs.
    if (day) refuse((error as Error).message);
    console.error((error as Error).message);
  }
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
