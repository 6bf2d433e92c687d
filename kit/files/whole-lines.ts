// Matches an edit's `old` text to whole lines, when all of it is indented too much or too little.
import { countOf } from "./text.ts";

// `fresh` is the text that takes the place of the match.
export type Match = { start: number; end: number; fresh: string };

const INDENT = /^[ \t]*/;
const EVERY_INDENT = /^[ \t]+/gm;
const LAST_BREAK = /\n[ \t]*$/; // The model may put </old> on a line of its own.

// Returns undefined unless there is exactly one match, and only one way to indent `fresh` there.
export function findWholeLines(text: string, old: string, fresh: string): Match | undefined {
  const endsInBreak = LAST_BREAK.test(old);
  const oldLines = old.replace(LAST_BREAK, "").split("\n");
  const freshLines = (endsInBreak ? fresh.replace(LAST_BREAK, "") : fresh).split("\n");
  const flatText = `\n${text.replace(EVERY_INDENT, "")}\n`;
  const flatOld = `\n${oldLines.join("\n").replace(EVERY_INDENT, "")}\n`;
  const at = flatText.indexOf(flatOld);
  if (at < 0 || flatText.includes(flatOld, at + 1) || !oldLines.some(isFilled)) return undefined;

  const lines = text.split("\n");
  const first = countOf("\n", flatText.slice(0, at));
  const found = lines.slice(first, first + oldLines.length);
  const [from] = indentsOf(oldLines);
  const [to] = indentsOf(found);
  const isSame = (line: string, i: number) => shift(line, from, to) === shift(found[i], "", "");
  const shifted = freshLines.map((line) => shift(line, from, to));
  if (!oldLines.every(isSame) || shifted.includes(undefined)) return undefined;
  if (from !== to && !keepsTheStep(oldLines, freshLines, stepOf(lines))) return undefined;

  const start = lines.slice(0, first).join("\n").length + (first > 0 ? 1 : 0);
  const end = start + found.join("\n").length;
  if (endsInBreak && fresh === "") return { start, end: Math.min(end + 1, text.length), fresh };
  return { start, end, fresh: shifted.join("\n") };
}

// Re-indents a line from `from` to `to`. Returns undefined if it lacks the indentation to remove.
function shift(line: string, from: string, to: string): string | undefined {
  if (!isFilled(line)) return "";
  if (to.endsWith(from)) return to.slice(0, to.length - from.length) + line;
  const excess = from.slice(0, from.length - to.length);
  return from.endsWith(to) && line.startsWith(excess) ? line.slice(excess.length) : undefined;
}

// A model that indents by two spaces in a file that uses four must not be accepted. Unless `old`
// shows the file's step, each new depth must be a known depth, or one step deeper.
function keepsTheStep(oldLines: string[], freshLines: string[], step: string): boolean {
  const known = indentsOf(oldLines);
  if (known.some((indent) => known.includes(indent + step))) return true;
  for (const indent of indentsOf(freshLines).sort((a, b) => a.length - b.length)) {
    if (!known.some((outer) => indent === outer || indent === outer + step)) return false;
    known.push(indent);
  }
  return true;
}

// Returns the file's indentation step: what a line most often adds to the indent of the line above.
function stepOf(lines: string[]): string {
  const counts = new Map<string, number>();
  let above = "";
  for (const indent of lines.filter(isFilled).map(indentOf)) {
    const step = indent.startsWith(above) ? indent.slice(above.length) : "";
    if (step) counts.set(step, (counts.get(step) ?? 0) + 1);
    above = indent;
  }
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? "\t";
}

function indentsOf(lines: string[]): string[] {
  return [...new Set(lines.filter(isFilled).map(indentOf))];
}

export function indentOf(line: string): string {
  return INDENT.exec(line)?.[0] ?? "";
}

// The text is UTF-8 read as Latin-1, where trim() would treat the last byte of "à" as a space.
export function isFilled(line: string): boolean {
  return /[^ \t\n]/.test(line);
}
