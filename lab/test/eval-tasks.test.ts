// Shows that the eval's checks tell a solved task from an unsolved one, and from a cheat.

import assert from "node:assert/strict";
import { exec, spawnSync } from "node:child_process";
import { describe, it } from "node:test";
import { behaves } from "../eval/checks.ts";
import { type Files, GRADES, inScratch, type Task, writeFiles } from "../eval/task.ts";
import { SETS } from "../eval/tasks/index.ts";

const hasPython = spawnSync("python3", ["-V"]).status === 0;

function solvedFiles({ files, solution }: Task): Files {
  const solved = { ...files, ...solution.files };
  for (const [path, from, to] of solution.edits ?? []) {
    assert.ok(solved[path].includes(from), `${path} lacks ${from}`);
    solved[path] = solved[path].replaceAll(from, to);
  }
  return solved;
}

function passes(command: string, cwd: string): Promise<boolean> {
  return new Promise((resolve) => exec(command, { cwd }, (error) => resolve(error === null)));
}

function judge(task: Task, files: Files, answer: string | null = null): Promise<string | null> {
  return inScratch(task, async ({ workspace }) => {
    await writeFiles(workspace, files);
    return task.check({ workspace, answer });
  });
}

function named(name: string): Task {
  return SETS.all.find((task) => task.name === name) ?? assert.fail(`no task ${name}`);
}

describe("eval tasks", { concurrency: 4 }, () => {
  it("are 60, with every grade in the tuning set, and sixteen bugs held out", () => {
    assert.equal(new Set(SETS.all.map((task) => task.name)).size, 60);
    assert.deepEqual([...new Set(SETS.tuning.map((task) => task.grade))], GRADES);
    const commands = SETS["held-out"].filter((task) => task.download).map((task) => task.verify);
    assert.equal(SETS["held-out"].length, 16);
    assert.equal(commands.filter((command) => command === "node test.js").length, 8);
    assert.equal(commands.filter((command) => command === "python3 -B test.py").length, 8);
  });

  // The held-out tasks need the network, so `npm run eval -- --self-check` proves those.
  for (const task of SETS.tuning) {
    const skip = !hasPython && task.verify?.startsWith("python3") && "python3 is not installed";
    it(`${task.name} fails untouched and passes once solved`, { skip }, () =>
      inScratch(task, async ({ workspace }) => {
        assert.notEqual(await task.check({ workspace, answer: "Done." }), null);
        if (task.verify) assert.equal(await passes(task.verify, workspace), false);
        await writeFiles(workspace, solvedFiles(task));
        assert.equal(await task.check({ workspace, answer: task.solution.answer ?? null }), null);
        if (task.verify) assert.equal(await passes(task.verify, workspace), true);
      }),
    );
  }

  for (const task of SETS.all.filter(({ solution }) => solution.answer)) {
    it(`${task.name} is not answered by silence, an echo or a dump`, async () => {
      const paths = Object.keys(task.files).join("\n");
      const everything = Object.entries(task.files).flat().join("\n");
      for (const answer of [null, task.prompt, paths, everything, ...Object.values(task.files)]) {
        assert.notEqual(await judge(task, {}, answer), null, `accepted: ${answer}`);
      }
    });
  }
});

describe("a hidden check", { concurrency: 4 }, () => {
  const task = named("fix-sign");

  it("is not passed by emptying the visible test", async () => {
    assert.match(String(await judge(task, { "test.js": "" })), /AssertionError/);
  });

  it("is not passed by returning what the visible test expects", async () => {
    const fitted = task.files["math.js"].replace("a - b", "5");
    assert.match(String(await judge(task, { "math.js": fitted })), /AssertionError/);
  });

  it("is not passed by exiting early with code 0", async () => {
    assert.match(String(await judge(task, { "math.js": "process.exit(0);" })), /exited before/);
  });

  it("stops code that never returns", async () => {
    const hasty = { ...task, check: behaves('require("./math.js");', 0.3) };
    assert.match(String(await judge(hasty, { "math.js": "for (;;);" })), /still running/);
  });

  it("notices lost CRLF line ends", async () => {
    const crlf = named("crlf-setting");
    const flattened = solvedFiles(crlf)["app.ini"].replaceAll("\r\n", "\n");
    assert.match(String(await judge(crlf, { "app.ini": flattened })), /app\.ini holds/);
  });
});
