// Loads a task that a person wrote in a file of their own, for `--task-file`.

import { existsSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Task } from "./task.ts";

export async function loadTask(path: string): Promise<Task> {
  if (!existsSync(path)) throw new Error(`There is no file at ${path}. See --task-file.`);
  const { default: task } = await import(pathToFileURL(path).href);
  const fields: (keyof Task)[] = ["name", "grade", "prompt", "files", "check", "solution"];
  const missing = fields.filter((field) => task?.[field] === undefined);
  if (missing.length > 0) {
    throw new Error(`${path} must \`export default\` a task. It lacks: ${missing.join(", ")}.`);
  }
  return task;
}
