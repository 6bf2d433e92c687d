// Downloads a published package with npm or pip, and reads its source files.

import { execFile } from "node:child_process";
import { mkdtemp, readdir, readFile, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Files, writeFiles } from "./task.ts";

const DOWNLOAD_SECONDS = 120;
const MAX_CAUSE_CHARS = 600;

/** These folders hold a second copy of the correct code, the package's own tests, or scripts. */
const LEFT_OUT_FOLDERS = ["dist", "test", "tests", "__pycache__", "bin"];
const LEFT_OUT_ENDINGS = [".min.js", ".map", ".pyc", ".dist-info"];

export type Package = { registry: "npm" | "PyPI"; name: string; version: string };

export function describePackage({ registry, name, version }: Package): string {
  return `the ${registry} package ${name} ${version}`;
}

/** Nothing in the package is run: npm skips its scripts, and pip accepts only a built wheel. */
export async function download(source: Package): Promise<Files> {
  const scratch = await mkdtemp(join(tmpdir(), "tagloop-download-"));
  try {
    const install = source.registry === "npm" ? installWithNpm : installWithPip;
    return await readSources(await install(source, scratch));
  } catch (error) {
    throw new Error(`Could not download ${describePackage(source)}. ${causeOf(error)}`);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function installWithNpm({ name, version }: Package, scratch: string): Promise<string> {
  // Without a package.json here, npm would install into a project in a folder higher up.
  await writeFiles(scratch, { "package.json": "{}\n" });
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
  // `npm run --silent` passes its log level on, which would hide the cause of a failure.
  await run("npm", ["install", ...flags, "--loglevel=error", `${name}@${version}`], scratch);
  return join(scratch, "node_modules", name);
}

async function installWithPip({ name, version }: Package, scratch: string): Promise<string> {
  const target = join(scratch, "packages");
  const flags = ["--no-deps", "--only-binary", ":all:", "--disable-pip-version-check"];
  const args = ["-m", "pip", "install", ...flags, "--target", target, `${name}==${version}`];
  await run("python3", args, scratch);
  return target;
}

async function run(program: string, args: string[], cwd: string): Promise<void> {
  await promisify(execFile)(program, args, { cwd, timeout: DOWNLOAD_SECONDS * 1000 });
}

function causeOf(error: unknown): string {
  const failure = error as NodeJS.ErrnoException & { killed?: boolean; stderr?: string };
  if (failure.killed) return `There was no answer within ${DOWNLOAD_SECONDS} seconds.`;
  if (failure.code === "ENOENT" && failure.syscall?.startsWith("spawn")) {
    return `${failure.path} is not installed.`;
  }
  return (failure.stderr?.trim() || failure.message).slice(0, MAX_CAUSE_CHARS);
}

async function readSources(folder: string): Promise<Files> {
  const files: Files = {};
  for (const path of await readdir(folder, { recursive: true })) {
    if (path.split("/").some(isLeftOut)) continue;
    const file = join(folder, path);
    if ((await stat(file)).isFile()) files[path] = await readFile(file, "utf8");
  }
  return files;
}

function isLeftOut(name: string): boolean {
  if (LEFT_OUT_FOLDERS.includes(name)) return true;
  return LEFT_OUT_ENDINGS.some((ending) => name.endsWith(ending));
}
