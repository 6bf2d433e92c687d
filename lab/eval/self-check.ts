// Proves, without a model, that a task's tests fail at the start and pass with its solution.

import { spawnSync } from "node:child_process";
import { type Files, inScratch, type Task, writeFiles } from "./task.ts";

const VISIBLE_TEST_MS = 10_000;

/** Resolves to what is wrong with the task, or to null when the task is valid. */
export function selfCheck(task: Task): Promise<string | null> {
  return inScratch(task, async ({ workspace }) => {
    if (task.verify && passes(task.verify, workspace)) {
      return "The visible test passes before anything is fixed.";
    }
    if ((await task.check({ workspace, answer: "Done." })) === null) {
      return "The hidden check passes before anything is fixed.";
    }

    const solved: Files = { ...task.files, ...task.solution.files };
    for (const [path, from, to] of task.solution.edits ?? []) {
      if (!solved[path]?.includes(from)) return `The solution's edit matches nothing in ${path}.`;
      solved[path] = solved[path].split(from).join(to);
    }
    await writeFiles(workspace, solved);

    if (task.verify && !passes(task.verify, workspace)) {
      return "The visible test fails with the solution.";
    }
    const problem = await task.check({ workspace, answer: task.solution.answer ?? null });
    return problem === null ? null : `The hidden check fails with the solution: ${problem}`;
  });
}

function passes(command: string, cwd: string): boolean {
  return spawnSync(command, { cwd, shell: true, timeout: VISIBLE_TEST_MS }).status === 0;
}
