// Compares two days, file by file, in the order in which the lessons read them.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { devNull } from "node:os";
import { basename, join } from "node:path";
import { DAYS, dayFolder, listFiles, ROOT, scratchFolder, writeFiles } from "../harness/course.ts";
import { OUTLINE } from "./outline.ts";

export type FileDiff = {
  name: string;
  isNew: boolean;
  added: number;
  removed: number;
  lines: string[];
};

const NOT_SOURCE = /^(node_modules\/|\.)/; // A learner's folder may hold a .env with a key.
const GIT_DIFF = ["diff", "--no-index", "--no-color", "--no-ext-diff", "--minimal"];

// The docs ask for the same diffs hundreds of times, so git is run once for each pair of texts.
const knownDiffs = new Map<string, string[]>();

// Day 0 has no folder, so it counts as empty.
export function compareDays(from: number, to: number, root = ROOT): FileDiff[] {
  return compareFolders(dayFolder(from, root), dayFolder(to, root));
}

export function compareFolders(from: string, to: string): FileDiff[] {
  const day = DAYS.find((day) => basename(to) === `day${day}`) ?? 1;
  const order = Object.keys(OUTLINE[day]);
  const rank = (name: string) => (order.includes(name) ? order.indexOf(name) : order.length);
  const names = [from, to]
    .filter(existsSync)
    .flatMap(listFiles)
    .filter((name) => !NOT_SOURCE.test(name));
  const inOrder = [...new Set(names)].sort((a, b) => rank(a) - rank(b));
  return inOrder.flatMap((name) => compareFiles(name, join(from, name), join(to, name)) ?? []);
}

// A file that does not exist counts as empty.
export function compareFiles(name: string, from: string, to: string): FileDiff | undefined {
  const [old, fresh] = [from, to].map((path) => (existsSync(path) ? path : devNull));
  const texts = [old, fresh].map((path) => readFileSync(path, "latin1"));
  if (texts[0] === texts[1]) return undefined;
  const key = JSON.stringify(texts);
  const lines = knownDiffs.get(key) ?? diffLines(old, fresh);
  knownDiffs.set(key, lines);
  const count = (sign: string) => lines.filter((line) => line.startsWith(sign)).length;
  return { name, isNew: old === devNull, added: count("+"), removed: count("-"), lines };
}

export function diffTexts(old: string, fresh: string, context = 2): string[] {
  const folder = scratchFolder();
  writeFiles(folder, { old, fresh });
  const lines = diffLines(join(folder, "old"), join(folder, "fresh"), context);
  rmSync(folder, { recursive: true });
  return lines;
}

function diffLines(old: string, fresh: string, context = 2): string[] {
  const args = [...GIT_DIFF, `-U${context}`, old, fresh];
  const { stdout, error } = spawnSync("git", args, { encoding: "utf8" });
  if (error) throw new Error(`Comparing days needs git: ${error.message}`);
  return stdout.slice(stdout.indexOf("\n@@") + 1, -1).split("\n");
}

export function totals(files: FileDiff[]): { added: number; removed: number } {
  const sum = (kind: "added" | "removed") => files.reduce((sum, file) => sum + file[kind], 0);
  return { added: sum("added"), removed: sum("removed") };
}
