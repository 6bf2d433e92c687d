// Finds the marked lines in the real source, and cuts them out with the lines around them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../lab/harness/course.ts";
import type { CodeLine, Excerpt } from "../data.ts";
import { highlightFile } from "../pages/highlight.ts";
import type { Mark } from "./marks.ts";

const LINES_AROUND = 1;
const COMMENT = /(^| )\/\/ .*/; // Comments are ignored, so rewording one cannot move a mark.

export function excerptsOf(marks: Mark[]): Excerpt[] {
  const paths = new Set(marks.map((mark) => mark.path));
  return [...paths].map((path) => {
    const marksInFile = marks.filter((mark) => mark.path === path);
    return { path, lines: linesAround(path, marksInFile) };
  });
}

function linesAround(path: string, marks: Mark[]): CodeLine[] {
  const parts = new Map(marks.map((mark) => [lineNumberOf(mark), mark.part]));
  const isNearMark = ({ number }: CodeLine) =>
    [...parts.keys()].some((marked) => Math.abs(marked - number) <= LINES_AROUND);
  return highlightFile(join(ROOT, path))
    .map((tokens, i) => ({ number: i + 1, tokens, part: parts.get(i + 1) }))
    .filter(isNearMark);
}

function lineNumberOf({ path, code }: Mark): number {
  const lines = readFileSync(join(ROOT, path), "utf8").split("\n");
  const numbers = lines.flatMap((line, i) =>
    line.replace(COMMENT, "").includes(code) ? i + 1 : [],
  );
  if (numbers.length === 1) return numbers[0];
  throw new Error(
    `The step-through needs exactly one line of ${path} to contain \`${code}\`, ` +
      `but it found ${numbers.length}. Update docs/.vitepress/record/marks.ts.`,
  );
}
