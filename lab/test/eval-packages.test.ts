// Shows how the eval downloads a package, puts a fault in it and proves the task, with no network.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { formatTable, total } from "../eval/report.ts";
import type { Run } from "../eval/run.ts";
import { selfCheck } from "../eval/self-check.ts";
import { withDownloads, writeFiles } from "../eval/task.ts";
import { setOf } from "../eval/tasks/index.ts";
import { type PackageBug, packageBug } from "../eval/tasks/package-bug.ts";

const folder = mkdtempSync(join(tmpdir(), "tagloop-packages-"));
const noPip = spawnSync("python3", ["-m", "pip", "-V"]).status !== 0 && "pip is not installed";
const CODE = "exports.double = (n) => n * 2;\n";

// npm and pip read these variables, and then look for packages only on this machine.
process.env.npm_config_offline = "true";
process.env.npm_config_cache = join(folder, "cache");
process.env.PIP_NO_INDEX = "1";
process.env.PIP_FIND_LINKS = folder;

const FAKE: PackageBug = {
  source: { registry: "npm", name: "fake", version: `file:${join(folder, "fake.tgz")}` },
  file: "index.js",
  fault: { from: "n * 2", to: "n + 2" },
  report: "`double(3)` should give 6.",
  test: 'const { double } = require("./index.js");\nequal(double(3), 6);\n',
  hidden: "equal(double(0), 0);\n",
};

function prepare(changes: Partial<PackageBug> = {}) {
  return withDownloads(packageBug({ ...FAKE, ...changes }));
}

function runEval(...args: string[]) {
  const command = ["--import", "tsx", "lab/commands/eval.ts", ...args];
  return spawnSync(process.execPath, command, { encoding: "utf8" });
}

describe("eval packages", () => {
  before(async () => {
    const manifest = { name: "fake", version: "1.0.0", scripts: { postinstall: "exit 1" } };
    await writeFiles(join(folder, "package"), {
      "package.json": JSON.stringify(manifest),
      "index.js": CODE,
      "index.min.js": CODE,
      "dist/index.js": CODE,
      "test.js": "// This is the package's own test.\n",
    });
    execFileSync("tar", ["czf", "fake.tgz", "package"], { cwd: folder });
  });
  after(() => rmSync(folder, { recursive: true, force: true }));

  it("puts the fault into an npm package, and leaves out copies of the correct code", async () => {
    const task = await prepare();
    assert.deepEqual(Object.keys(task.files).sort(), ["index.js", "package.json", "test.js"]);
    assert.equal(task.files["index.js"], "exports.double = (n) => n + 2;\n");
    assert.match(task.prompt, /The bug is in @index\.js, and `node test\.js` shows it/);
    assert.equal(await selfCheck(task), null);
  });

  it("puts the fault into a PyPI package", { skip: noPip }, async () => {
    await writeFiles(folder, {
      "fake/__init__.py": "def double(n):\n    return n * 2\n",
      "fake-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: fake\nVersion: 1.0\n",
      "fake-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
      "fake-1.0.dist-info/RECORD": "",
    });
    const zip = ["-m", "zipfile", "-c", "fake-1.0-py3-none-any.whl", "fake", "fake-1.0.dist-info"];
    execFileSync("python3", zip, { cwd: folder });
    const task = await prepare({
      source: { registry: "PyPI", name: "fake", version: "1.0" },
      file: "fake/__init__.py",
      test: "from fake import double\nassert double(3) == 6\n",
      hidden: "assert double(0) == 0\n",
    });
    assert.deepEqual(Object.keys(task.files).sort(), ["fake/__init__.py", "test.py"]);
    assert.equal(await selfCheck(task), null);
  });

  it("refuses a fault that does not match exactly once", async () => {
    await assert.rejects(prepare({ fault: { from: "n * 3", to: "n" } }), /fake .* matches 0 times/);
    await assert.rejects(prepare({ fault: { from: "n", to: "m" } }), /matches 2 times/);
    await assert.rejects(prepare({ file: "main.js" }), /main\.js .* no such file/);
  });

  it("finds a task whose tests prove nothing, or whose solution fails", async () => {
    const task = await prepare();
    const reasonFor = async (changes: object) => String(await selfCheck({ ...task, ...changes }));
    assert.match(await reasonFor({ verify: "true" }), /visible test passes before/);
    assert.match(await reasonFor({ check: async () => null }), /hidden check passes before/);
    assert.match(await reasonFor({ solution: {} }), /visible test fails with/);
    assert.match(await reasonFor({ check: async () => "wrong" }), /hidden check fails with/);
  });

  it("stops before any run, and scores nothing, when a download fails", () => {
    const out = join(folder, "out");
    const { status, stderr } = runEval("fix-sign", "pkg-semver", "--out", out);
    assert.match(stderr, /Could not download the npm package semver 7\.6\.3\. .*ENOTCACHED/);
    assert.equal(status, 1);
    assert.equal(existsSync(out), false);
  });

  it("lists the held-out tasks without downloading them", () => {
    assert.equal(runEval("--list").stdout.match(/ held-out$/gm)?.length, 16);
  });

  it("still counts a task as held out after its download", async () => {
    assert.equal(setOf({ ...(await prepare()), name: "pkg-semver" }), "held-out");
  });

  it("takes a task from a person's own file, and says what a bad file lacks", async () => {
    const bug = {
      file: "math.js",
      report: "`double(3)` should give 6.",
      code: "exports.double = (n) => n + 2;",
      test: "equal(math.double(3), 6);",
      hidden: "equal(math.double(0), 0);",
      fix: ["n + 2", "n * 2"],
    };
    const helper = new URL("../eval/tasks/bug.ts", import.meta.url);
    await writeFiles(folder, {
      "good.mts": `import { bug } from "${helper}";\nexport default bug(${JSON.stringify(bug)});`,
      "bad.mts": 'export default { name: "bad" };',
    });
    const good = runEval("--self-check", "--task-file", join(folder, "good.mts"));
    assert.match(good.stdout, /bug-math: valid\n\nValid tasks: 1 of 1/);
    const bad = runEval("--self-check", "--task-file", join(folder, "bad.mts"));
    assert.match(bad.stderr, /It lacks: grade, prompt/);
    assert.equal(bad.status, 2);
  });

  it("counts the runs that passed only the visible test", () => {
    const runs = [
      { verified: true, solved: false },
      { verified: true, solved: true },
      { verified: false, solved: false },
      { verified: null, solved: false, falseClaim: true },
    ].map((run) => ({ task: "a", set: "tuning", ...run }) as Run);
    assert.equal(total(runs).passedOnlyVisible, 1);
    assert.match(formatTable(runs), /failed the hidden check: 1\./);
  });
});
