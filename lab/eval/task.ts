// Says what an eval task is, and lays one out in a scratch folder.

import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** Easiest first. */
export const GRADES = [
  "question",
  "search",
  "one-line",
  "create",
  "encoding",
  "rename",
  "debug",
  "feature",
  "bug",
] as const;

export type Files = Record<string, string>;
export type Edit = [path: string, from: string, to: string];
export type Attempt = { workspace: string; answer: string | null };

/** Resolves to what is wrong with the attempt, or to null when it solves the task. */
export type Check = (attempt: Attempt) => Promise<string | null>;

export type Task = {
  name: string;
  grade: (typeof GRADES)[number];
  prompt: string;
  files: Files;
  /** Gets the rest of the files from the network. See `withDownloads`. */
  download?: () => Promise<Files>;
  /** The command for the gate. The agent can read and change what it runs, so it never scores. */
  verify?: string;
  check: Check;
  /** Proves that the check can be passed. An edit replaces every match. */
  solution: { answer?: string; files?: Files; edits?: Edit[] };
};

/** Returns the task with all of its files. The task's own files win over downloaded ones. */
export async function withDownloads({ download, ...task }: Task): Promise<Task> {
  if (!download) return task;
  return { ...task, files: { ...(await download()), ...task.files } };
}

/** Lets a file's text be indented with the code around it. */
export function text([body]: TemplateStringsArray): string {
  const lines = body.split("\n").slice(1, -1);
  const margin = lines[0].search(/\S/);
  return lines.map((line) => `${line.slice(margin)}\n`).join("");
}

export async function writeFiles(folder: string, files: Files): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
}

export type Scratch = { workspace: string; home: string };

export async function inScratch<T>(task: Task, use: (scratch: Scratch) => Promise<T>): Promise<T> {
  const root = await realpath(await mkdtemp(join(tmpdir(), "tagloop-")));
  const workspace = join(root, "work");
  try {
    // Without this, a stray package.json higher up could turn the task's files into ES modules.
    await writeFiles(root, { "package.json": "{}\n" });
    await mkdir(workspace);
    await writeFiles(workspace, task.files);
    return await use({ workspace, home: join(root, "home") });
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 3 });
  }
}
