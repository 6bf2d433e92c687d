// Runs a git command that compares files, with every setting that could start a program turned off.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { git, optionsIn, SAFE_SETTINGS } from "./git.ts";

const MAX_OUTPUT_BYTES = 20_000_000;
const TOO_MUCH = "git gave over 20 MB, or took over 30 s. Give a path, or fewer commits.";
const SETTINGS = [
  "core.hooksPath=/dev/null",
  "diff.autoRefreshIndex=false", // Otherwise `git diff` writes to the index.
  "core.quotePath=false",
  "color.status=false",
  "status.relativePaths=true",
].flatMap((setting) => ["-c", setting]);

export async function readWithGit(cwd: string, args: string[], signal: AbortSignal) {
  const options = { ...optionsIn(cwd), maxBuffer: MAX_OUTPUT_BYTES, signal };
  Object.assign(options.env, { GIT_ALLOW_PROTOCOL: "none", TAGLOOP_EMPTY: "" });
  const settings = [...SAFE_SETTINGS, ...SETTINGS, ...filtersOff(cwd)];
  try {
    return (await promisify(execFile)("git", [...settings, ...args], options)).stdout;
  } catch (error) {
    signal.throwIfAborted();
    const { code, stderr, message } = error as Error & { code: unknown; stderr?: string };
    if (typeof code === "number") throw new Error(stderr?.trim());
    throw new Error(code === null || error instanceof RangeError ? TOO_MUCH : message);
  }
}

// A filter is a program that git runs on a file before it compares that file.
function filtersOff(cwd: string): string[] {
  const { stdout } = git(cwd, ["config", "-z", "--name-only", "--get-regexp", "^filter\\."]);
  const names = new TextDecoder("utf-8", { fatal: true }).decode(stdout).split("\0");
  // We do not use `-c NAME=`, because a filter's name can contain "=".
  return names.filter(Boolean).map((name) => `--config-env=${name}=TAGLOOP_EMPTY`);
}
