// When an edit's `old` text is not found, this quotes the most similar lines and says what differs.
import { codeOf } from "../protocol/index.ts";
import { countOf } from "./text.ts";

const COMPARED_LINES = 12;
const SCORED_CHARS = 100_000; // Scoring is slow, so of a longer file only this much is scored.
const WORD = /\w+|\S/g;
// This matches a character that is invisible or looks like ASCII, such as a no-break space.
const HARD_TO_SEE = /(?!\p{ASCII})[\p{Z}\p{C}\p{M}\p{P}]/gu;

// The advice is used if its `sign` appears in the file's text or in `old`, but not in both.
const HABITS = [
  { sign: /\.\.\.|…/, advice: "Copy it whole: dots stand for nothing." },
  { sign: /&(amp|lt|gt|quot);/, advice: "Values are raw: write < and &, not &lt;." },
  { sign: /\\n/, advice: "Write real line breaks, not \\n, or quote only one line." },
  { sign: /\t/, advice: "Mind the tabs: they are not spaces." },
  { sign: /\S +\r?\n/, advice: "Mind the spaces at the ends of lines." },
];
const ONE_LINE = "old joins several lines into one. Quote only the one line that must change.";

export function explainMiss(text: string, old: string): string {
  const oldLines = old.trim().split("\n").slice(0, COMPARED_LINES);
  const start = startOfLikeliestPart(text, oldLines);
  const lines = text.slice(start, start + SCORED_CHARS).split(/\r?\n/);
  const best = startOfBestRun(lines, oldLines);
  const nearest = lines.slice(best, best + oldLines.length).join("\n");

  const from = Math.max(0, best - 1);
  const firstLine = countOf("\n", text.slice(0, start)) + from + 1;
  const quote = lines.slice(from, best + oldLines.length + 1).join("\n");
  const advice = joinsLines(lines, old) ? ONE_LINE : adviceOn(nearest, old);
  return `${advice} The nearest text, from line ${firstLine}:\n${quote}`;
}

// A small model often leaves out the line breaks, and does so again if told only to copy exactly.
function joinsLines(lines: string[], old: string): boolean {
  if (old.trim().includes("\n")) return false;
  const wanted = old.replace(/\s/g, "");
  const bare = lines.map((line) => line.replace(/\s/g, ""));
  return bare.join("").includes(wanted) && !bare.some((line) => line.includes(wanted));
}

function adviceOn(nearest: string, old: string): string {
  const habit = HABITS.find(({ sign }) => sign.test(old) !== sign.test(nearest));
  if (habit) return habit.advice;
  const odd = nearest.match(HARD_TO_SEE)?.find((character) => !old.includes(character));
  return odd ? `The file has "${odd}" (${codeOf(odd)}), and old does not.` : "Copy it exactly.";
}

// Returns the index where the lines share the most words with `oldLines`. A word shared with line n
// of `oldLines` scores a point for the position n lines earlier.
function startOfBestRun(lines: string[], oldLines: string[]): number {
  const wanted = oldLines.map((line) => new Set(line.match(WORD)));
  const scores = new Uint32Array(lines.length);
  for (const [at, line] of lines.entries()) {
    for (const word of new Set(line.match(WORD))) {
      for (const [n, words] of wanted.entries()) {
        if (at >= n && words.has(word)) scores[at - n]++;
      }
    }
  }
  return scores.indexOf(scores.reduce((most, score) => Math.max(most, score)));
}

// In a long file, we search only around a line or word of `old` that occurs exactly once.
function startOfLikeliestPart(text: string, oldLines: string[]): number {
  const words = oldLines.join("\n").match(/\w{4,}/g) ?? [];
  const clues = [...oldLines.map((line) => line.trim()), ...words.slice(0, 2 * COMPARED_LINES)];
  const clue = clues.find((c) => text.includes(c) && text.indexOf(c) === text.lastIndexOf(c));
  const earliest = text.indexOf(clue ?? "") - SCORED_CHARS / 2;
  return earliest > 0 ? text.indexOf("\n", earliest) + 1 : 0;
}
