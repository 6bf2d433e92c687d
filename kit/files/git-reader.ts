// Runs a git command that compares files, with every setting that could start a program turned off.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { git, optionsIn, SAFE_SETTINGS } from "./git.ts";

const MAX_OUTPUT_BYTES = 20_000_000;
const TOO_MUCH = "git gave over 20 MB, or took over 30 s. Give a path, or fewer commits.";
const SETTINGS = {
  "core.hooksPath": "/dev/null",
  "diff.autoRefreshIndex": "false", // Otherwise `git diff` writes to the index.
  "core.quotePath": "false",
  "color.status": "false",
  "status.relativePaths": "true",
};

export async function readWithGit(cwd: string, args: string[], signal: AbortSignal) {
  const options = { ...optionsIn(cwd), maxBuffer: MAX_OUTPUT_BYTES, signal };
  const settings = asVariables([...Object.entries(SETTINGS), ...filtersOff(cwd)]);
  Object.assign(options.env, settings, { GIT_ALLOW_PROTOCOL: "none" });
  try {
    return (await promisify(execFile)("git", [...SAFE_SETTINGS, ...args], options)).stdout;
  } catch (error) {
    signal.throwIfAborted();
    const { code, stderr, message } = error as Error & { code: unknown; stderr?: string };
    if (typeof code === "number") throw new Error(stderr?.trim());
    throw new Error(code === null || error instanceof RangeError ? TOO_MUCH : message);
  }
}

// A filter is a program that git runs on a file before it compares that file.
function filtersOff(cwd: string): string[][] {
  const { stdout } = git(cwd, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."]);
  const names = new TextDecoder("utf-8", { fatal: true }).decode(stdout).split("\0");
  return names.filter(Boolean).map((name) => [name, ""]);
}

// We do not use `-c NAME=VALUE`, because a filter's name can contain "=".
function asVariables(settings: string[][]): Record<string, string> {
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const variables: Record<string, string> = { GIT_CONFIG_COUNT: String(first + settings.length) };
  for (const [i, [name, value]] of settings.entries()) {
    variables[`GIT_CONFIG_KEY_${first + i}`] = name;
    variables[`GIT_CONFIG_VALUE_${first + i}`] = value;
  }
  return variables;
}
