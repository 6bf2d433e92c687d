// Puts a copy of a day's code in a scratch folder, away from the course's .env and its real key.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAYS, dayFolder, ROOT, scratchFolder } from "./course.ts";

export function emptyStage(): string {
  const stage = scratchFolder();
  process.once("exit", () => rmSync(stage, { recursive: true, force: true }));
  cpSync(join(ROOT, "package.json"), join(stage, "package.json"));
  symlinkSync(join(ROOT, "node_modules"), join(stage, "node_modules"));
  return stage;
}

export function copyFolder(from: string, to: string): void {
  cpSync(from, to, {
    recursive: true,
    filter: (path) => !path.slice(from.length).includes("node_modules"),
  });
}

// Compiled, a day starts several times faster than through tsx, and the tests start hundreds.
export function compile(stage: string): void {
  const config = {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions: { noEmit: false, noCheck: true },
    include: ["*/**/*.ts"],
    exclude: ["node_modules"],
  };
  writeFileSync(join(stage, "tsconfig.json"), JSON.stringify(config));
  execFileSync(join(ROOT, "node_modules/.bin/tsc"), ["-p", stage], { stdio: "inherit" });
}

export function compiledProgram(folder: string): string[] {
  return ["--require", join(ROOT, "lab/quick-start.cjs"), join(folder, "index.js")];
}

// Made once, and shared with child processes through the environment.
export function compiledDays(): string {
  if (process.env.COMPILED_DAYS) return process.env.COMPILED_DAYS;
  const stage = emptyStage();
  for (const day of DAYS) copyFolder(dayFolder(day), dayFolder(day, stage));
  compile(stage);
  process.env.COMPILED_DAYS = stage;
  return stage;
}
