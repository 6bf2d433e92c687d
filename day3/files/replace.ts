// Replaces one exact piece of a file, and leaves every other byte as it was.
import { isUtf8 } from "node:buffer";
import { withLineEndsOf } from "./text.ts";

const NEAREST_LINES = 12;
const CR_LINE_END = /\r\n?/g;

export function replaceOnce(file: Buffer, old: string, fresh: string): Buffer {
  if (old === "") throw new Error("old is empty. Quote the text to replace.");
  if (old === fresh) throw new Error("old and new are the same, so this would change nothing.");
  const utf8 = isUtf8(file);
  if (!utf8 && /\P{ASCII}/u.test(old + fresh)) {
    throw new Error("This file is not UTF-8, so old and new must both be plain ASCII.");
  }
  // Latin-1 has one character for each byte, so any encoding comes back from it unharmed.
  const text = file.toString("latin1");
  const haystack = text.replace(CR_LINE_END, "\n");
  const needle = Buffer.from(old).toString("latin1").replace(CR_LINE_END, "\n");
  const at = haystack.indexOf(needle);
  if (at < 0) throw new Error(`old is not in the file. ${nearest(String(file), old)}`);
  if (haystack.includes(needle, at + 1)) {
    const lines = matchingLines(haystack, needle);
    throw new Error(
      `old matches at lines ${lines}. Quote more around one of them, or use sed for all.`,
    );
  }
  const [start, end] = [at, at + needle.length].map((place) => withCrs(text, place));
  if (!utf8 && splitsCharacter(file, start)) {
    throw new Error("This file is not UTF-8, and old may start inside a character. Start later.");
  }
  const touchedLines = text.slice(start, text.indexOf("\n", end) + 1);
  const replacement = Buffer.from(withLineEndsOf(touchedLines || text, fresh));
  return Buffer.concat([file.subarray(0, start), replacement, file.subarray(end)]);
}

// Turns a place in the text without its CRs into a place in the real text.
function withCrs(text: string, place: number): number {
  let real = 0;
  for (let i = 0; i < place; i++) real += text.startsWith("\r\n", real) ? 2 : 1;
  return real;
}

// In GBK and Shift-JIS, the second byte of a character can look like an ASCII letter.
function splitsCharacter(file: Buffer, start: number): boolean {
  let high = 0;
  while (file[start - high - 1] > 0x80) high++;
  return high % 2 === 1 && file[start] >= 0x40;
}

function matchingLines(haystack: string, needle: string): string {
  const lines: number[] = [];
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1)) {
    if (lines.length === NEAREST_LINES) return `${lines.join(", ")} and more`;
    lines.push(haystack.slice(0, at).split("\n").length);
  }
  return lines.join(", ");
}

// The run of lines that shares the most words with what the model thought was there.
function nearest(text: string, old: string): string {
  const words = (line = "") => line.match(/\w+|\S/g) ?? ([] as string[]);
  const wanted = old
    .trim()
    .split("\n", NEAREST_LINES)
    .map((line) => new Set(words(line)));
  const lines = text.split(/\r?\n/);
  const score = (at: number) =>
    wanted.flatMap((set, i) => [...new Set(words(lines[at + i]))].filter((word) => set.has(word)))
      .length;
  const scores = lines.map((_, at) => score(at));
  const best = scores.reduce((best, score, at) => (score > scores[best] ? at : best), 0);
  const from = Math.max(0, best - 1);
  const quote = lines.slice(from, best + wanted.length + 1).join("\n");
  return `Copy it exactly. The nearest text, from line ${from + 1}:\n${quote}`;
}
