// Finds the agent that a learner names on the command line: one .ts file, or a folder with an index.ts.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CALLER, refuse } from "./course.ts";

const IMPORTS_OUR_CODE = /from ["']\.\.?\//;
const DAY_FOLDER = /^day\d$/;

// Returns the file that starts the agent, or undefined if there is none.
export function findAgent(argument = ""): string | undefined {
  const path = resolve(CALLER, argument);
  const entry = statSync(path, { throwIfNoEntry: false })?.isDirectory()
    ? join(path, "index.ts")
    : path;
  return argument !== "" && entry.endsWith(".ts") && existsSync(entry) ? entry : undefined;
}

export function readAgent(argument: string): string {
  const entry = findAgent(argument);
  if (!entry) {
    refuse(
      `There is no agent at ${resolve(CALLER, argument)}. Give a .ts file, or a folder with an index.ts.`,
    );
  }
  if (basename(entry) !== "index.ts" && !isOneFile(entry)) {
    refuse(
      `${argument} imports other files. Put them all in a folder, and name the main one index.ts.`,
    );
  }
  const nested = isOneFile(entry)
    ? undefined
    : readdirSync(dirname(entry)).find((name) => DAY_FOLDER.test(name));
  if (nested) {
    const cause = "`cp -r` does that when the target folder already exists";
    console.error(
      `Warning: ${argument} contains a folder ${nested}, which will not run. ${cause}.`,
    );
  }
  return entry;
}

export function isOneFile(entry: string): boolean {
  return !IMPORTS_OUR_CODE.test(readFileSync(entry, "utf8"));
}

// An agent that uses the kit reads the settings file by itself.
export function usesKit(entry: string): boolean {
  if (isOneFile(entry)) return false;
  const folder = dirname(entry);
  const sources = readdirSync(folder).filter((name) => name.endsWith(".ts"));
  return sources.some((name) => readFileSync(join(folder, name), "utf8").includes("/kit/"));
}
