// Builds the hidden checks, which judge an answer, the text of files, or what code does.

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { runNode } from "./child.ts";
import type { Check, Files } from "./task.ts";

const CHECK_SECONDS = 10;
const MAX_PROBLEM_CHARS = 200;
const LAST_LINE_END = /\r?\n$/;

/** The decoys sit beside the fact in the task's files, so that quoting everything fails. */
export function answers(fact: RegExp, decoys: RegExp): Check {
  return async ({ answer }) => {
    if (answer === null) return "there is no answer";
    if (!fact.test(answer)) return `the answer does not match ${fact}`;
    const decoy = decoys.exec(answer);
    return decoy ? `the answer also offers ${decoy[0]}` : null;
  };
}

/** Each file must hold exactly this text, give or take the end of its last line. */
export function holds(expected: Files): Check {
  return async ({ workspace }) => {
    for (const [path, wanted] of Object.entries(expected)) {
      const file = join(workspace, path);
      const info = await stat(file).catch(() => null);
      const found = info?.isFile() ? await readFile(file, "utf8").catch(() => null) : null;
      if (found === null) return `${path} is missing or unreadable`;
      if (found.replace(LAST_LINE_END, "") !== wanted.replace(LAST_LINE_END, "")) {
        return `${path} holds ${JSON.stringify(found.slice(0, MAX_PROBLEM_CHARS))}`;
      }
    }
    return null;
  };
}

const PRELUDE = `
  const { deepStrictEqual: equal, throws } = require("node:assert");
  const read = (path) => require("node:fs").readFileSync(path, "utf8");
  const node = (...args) =>
    require("node:child_process").execFileSync(process.execPath, args, { encoding: "utf8" }).trim();
`;

/** The script runs in the workspace, with `require`, `equal`, `throws`, `read` and `node`. */
export function behaves(script: string, seconds: number = CHECK_SECONDS): Check {
  return async ({ workspace }) => {
    if (!existsSync(workspace)) return "the workspace is gone";
    // Exit code 0 proves nothing, since the agent's code can call process.exit(0). Only a script
    // that runs to its end prints the token, and it arrives on stdin, so that no file holds it.
    const token = randomUUID();
    const input = `(async () => { ${PRELUDE} ${script} })().then(
      () => process.stdout.write("${token}", () => process.exit(0)),
      (error) => process.stderr.write(String(error), () => process.exit(1)),
    );`;
    // The environment is empty because code that a model wrote has no use for the API key.
    const exit = await runNode(["--no-warnings", "-"], { cwd: workspace, env: {}, seconds, input });
    if (exit.timedOut) return `the code was still running after ${seconds} s`;
    if (exit.stdout.includes(token)) return null;
    const problem = exit.stderr.replace(/\s+/g, " ").trim().slice(0, MAX_PROBLEM_CHARS);
    return problem || "the code exited before the check had finished";
  };
}

/** The script runs in the workspace under `python3`, and fails by raising. */
export function behavesInPython(script: string): Check {
  const token = randomUUID();
  const options = { input: `${script}\nprint("${token}")`, env: { PATH: process.env.PATH } };
  return behaves(`
    const { spawnSync } = require("node:child_process");
    const { stdout, stderr, error } = spawnSync("python3", ["-B", "-"], ${JSON.stringify(options)});
    if (!String(stdout).includes("${token}")) throw error ?? String(stderr).trim().split("\\n").at(-1);
  `);
}
