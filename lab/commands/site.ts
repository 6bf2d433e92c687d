// npm run site, site:build, site:types and site:test. Each first installs the website's packages
// if needed. They are listed in docs/package.json, so that a learner's `npm ci` stays small.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, refuse, TSX } from "../harness/course.ts";

const DOCS = join(ROOT, "docs");
const SITE = join(DOCS, ".vitepress");

function run(command: string, args: string[]): void {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: "inherit" });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

// npm writes node_modules/.package-lock.json at the end of each successful install.
function isInstalled(): boolean {
  const receipt = join(DOCS, "node_modules/.package-lock.json");
  if (!existsSync(receipt)) return false;
  return statSync(receipt).mtimeMs >= statSync(join(DOCS, "package-lock.json")).mtimeMs;
}

const [job, ...flags] = process.argv.slice(2);
const tests = readdirSync(join(SITE, "test"))
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => join(SITE, "test", name));
const JOBS: Record<string, string[]> = {
  serve: [...TSX, join(SITE, "commands/serve.ts"), ...flags],
  build: [...TSX, join(SITE, "commands/build.ts")],
  types: [join(ROOT, "node_modules/typescript/bin/tsc"), "--project", SITE],
  test: [...TSX, "--test", "--test-concurrency=1", "--test-reporter=spec", ...flags, ...tests],
};
if (!Object.hasOwn(JOBS, job)) refuse("Run npm run site, site:build, site:types or site:test.");

if (!isInstalled()) {
  console.log("Installing the website's packages in docs/node_modules.");
  run("npm", ["ci", "--prefix", DOCS, "--include=dev", "--no-audit", "--no-fund"]);
}
run(process.execPath, JOBS[job]);
