// npm test: runs lab/test/*.test.ts, or those whose names hold one of the given words.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../harness/compile.ts";
import { ROOT, refuse } from "../harness/course.ts";
import { bundleDays } from "../harness/stage.ts";

const args = process.argv.slice(2);
const flags = args.filter((arg) => arg.startsWith("-"));
const words = args.filter((arg) => !arg.startsWith("-"));

// Each file is named, because Node 20 takes a folder or a glob for no tests at all, and exits 0.
const folder = join(ROOT, "lab/test");
const files = readdirSync(folder)
  .filter((name) => name.endsWith(".test.ts"))
  .filter((name) => words.length === 0 || words.some((word) => name.includes(word)))
  .map((name) => join(folder, name));
if (files.length === 0) refuse("No test file matches.");

// The tests need no network, and each of their Nodes would load these certificates as it starts.
delete process.env.NODE_EXTRA_CA_CERTS;

const [compiled] = await Promise.all([compile(files), bundleDays()]);
// The large files run several tests at once, so on two cores a third file only slows them.
const options = ["--test", "--test-concurrency=2", "--test-reporter=spec", ...flags];
const { status } = spawnSync(process.execPath, ["--enable-source-maps", ...options, ...compiled], {
  stdio: "inherit",
});
process.exitCode = status ?? 1;
