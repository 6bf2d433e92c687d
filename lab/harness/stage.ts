// Puts a copy of the kit in a scratch folder, where a day can run away from the course's .env.
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { bundle } from "../launcher/bundle.ts";
import { DAYS, dayFolder, ROOT, scratchFolder, TSX } from "./course.ts";

type Alteration = [file: string, old: string, fresh: string];

export function removeAtExit(folder: string): string {
  process.setMaxListeners(process.getMaxListeners() + 1); // One run may make many such folders.
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function createStage(): string {
  const stage = removeAtExit(scratchFolder());
  cpSync(join(ROOT, "package.json"), join(stage, "package.json"));
  symlinkSync(join(ROOT, "node_modules"), join(stage, "node_modules"));
  for (const name of ["kit", "extras"]) copyFolder(join(ROOT, name), join(stage, name));
  return stage;
}

// Gives the copy. Wherever the folder was, `../kit` now leads to the kit.
export function stageFolder(folder: string): string {
  const copy = join(createStage(), "agent");
  copyFolder(folder, copy);
  return copy;
}

// Returns the path of the copy's index.ts. `entry` is a one-file agent, or a folder's index.ts.
export function stageAgent(entry: string): string {
  if (basename(entry) === "index.ts") return join(stageFolder(dirname(entry)), "index.ts");
  const copy = join(createStage(), "agent/index.ts");
  cpSync(entry, copy);
  return copy;
}

export function copyFolder(from: string, to: string): void {
  cpSync(from, to, {
    recursive: true,
    filter: (path) => !path.slice(from.length).includes("node_modules"),
  });
}

// Gives Node's arguments for running a folder on a stage. The tests start hundreds, so it is bundled.
export async function bundledProgram(folder: string): Promise<string[]> {
  return [await bundle(folder, folder)];
}

// Gives Node's arguments for running a copy of a day in which pieces of text have been replaced.
export function alteredDay(day: number, ...changes: Alteration[]): Promise<string[]> {
  const folder = stageFolder(dayFolder(day));
  for (const [file, old, fresh] of changes) {
    const pieces = readFileSync(join(folder, file), "utf8").split(old);
    if (pieces.length !== 2) throw new Error(`day${day}/${file} must hold this once: ${old}`);
    writeFileSync(join(folder, file), pieces.join(fresh));
  }
  return bundledProgram(folder);
}

// Gives Node's arguments for running a day, or a learner's own agent in its place.
export async function programFor(day: number, entry?: string): Promise<string[]> {
  if (entry) return [...TSX, stageAgent(entry)];
  if (process.env.BUNDLED_DAYS) return (await bundleDays())(day);
  return bundledProgram(stageFolder(dayFolder(day)));
}

// The days are bundled once, and shared with child processes through the environment.
export async function bundleDays(): Promise<(day: number) => string[]> {
  const stage = process.env.BUNDLED_DAYS ?? createStage();
  if (!process.env.BUNDLED_DAYS) {
    for (const day of DAYS) {
      copyFolder(dayFolder(day), dayFolder(day, stage));
      await bundledProgram(dayFolder(day, stage));
    }
    process.env.BUNDLED_DAYS = stage;
  }
  return (day) => [join(dayFolder(day, stage), "bundle/index.js")];
}
