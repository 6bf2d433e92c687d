// Corrects an edit's `old` text to the file's exact bytes. Only two differences are forgiven: line
// endings, and whole lines that are all indented too much or too little.
import { isAscii, isUtf8 } from "node:buffer";
import { NothingToDo } from "../protocol/index.ts";
import { doubtAbout, isMadeAlready } from "./doubts.ts";
import { explainMiss } from "./nearest.ts";
import { countOf, withLineEndsOf } from "./text.ts";
import { findWholeLines, type Match } from "./whole-lines.ts";

// `note` is added to the observation. It tells the model what we corrected, or what to try next.
export type Edit = { old: Buffer; fresh: Buffer; note: string };

const LISTED_MATCHES = 12;
const LINE_END_SAMPLE_CHARS = 4000;
const SHORTEST_TELLING_CHARS = 12; // A shorter text may be in the file by chance.
const ALREADY_THERE = "new is there already, so this edit may have been made before.";
const SHIFTED = " old matched whole lines in one place, and new was given their indentation.";
const SEVERAL = "Quote more around one of them, or add <all>true</all> to replace them all.";
const SENT_TWICE = `${ALREADY_THERE} To make it again, quote all of that in old.`;
// A small model sends a no-op edit when it cannot find the bug, and also after it has fixed it.
const NO_CHANGE = `old and new are the same, so this would change nothing. \
If an earlier edit made your change, give your answer. \
If not, say which line is wrong and why. Then send only that line, and its correction.`;
const CR_LINE_END = /\r\n?/g;
const YES = /^(true|yes|1)$/i;
const NO = /^(false|no|0|)$/i;

// If `old` has no match, or several without `all`, the caller refuses the edit and adds our `note`.
export function tidyEdit(edit: Edit, file: Buffer, allAsWritten = ""): Edit {
  if (edit.old.length === 0) throw new Error("old is empty. Quote the text to replace.");
  if (edit.old.equals(edit.fresh)) throw new NothingToDo(NO_CHANGE);
  const all = readAll(allAsWritten);
  const utf8 = isUtf8(file);
  if (!utf8 && !(isAscii(edit.old) && isAscii(edit.fresh))) {
    throw new Error("This file is not UTF-8, so old and new must both be plain ASCII.");
  }
  // Latin-1 has one character for each byte, so an index in this text is an offset in the file.
  const text = file.toString("latin1");
  const haystack = text.replace(CR_LINE_END, "\n");
  const needle = edit.old.toString("latin1").replace(CR_LINE_END, "\n");
  const fresh = edit.fresh.toString("latin1").replaceAll("\r\n", "\n");

  const exact = findEvery(haystack, needle, fresh);
  if (!all && haystack.indexOf(needle) !== haystack.lastIndexOf(needle)) {
    const [{ start, end }] = withCrs(text, exact);
    const note = `It is at ${matchingLines(haystack, needle)}. ${SEVERAL}`;
    const old = file.subarray(start, end);
    // If the matches have different line endings, the caller would find only one and accept it.
    if (isOnlyOnce(old, file)) throw new Error(`old matches more than once. ${note}`);
    return { ...edit, old, note };
  }
  const matches = placesFor(haystack, needle, fresh, exact);
  if (matches.length === 0) {
    const why = explainMiss(String(file), String(edit.old));
    return { ...edit, note: hintOf(haystack, fresh) + why };
  }
  const placed = withCrs(text, matches);
  if (!utf8 && placed.some(({ start }) => splitsCharacter(file, start))) {
    throw new Error("This file is not UTF-8, and old may start inside a character. Start later.");
  }
  const count = matches.length === 1 ? "1 match was" : `${matches.length} matches were`;
  const noteOnExact = all ? ` ${count} replaced.` : "";
  return { ...asOneEdit(file, text, placed), note: matches === exact ? noteOnExact : SHIFTED };
}

// Returns the exact matches if they are safe (doubts.ts), or else the match of whole lines.
function placesFor(text: string, old: string, fresh: string, exact: Match[]): Match[] {
  if (exact.some((match) => isMadeAlready(text, match))) throw new Error(SENT_TWICE);
  const doubt = exact.map((match) => doubtAbout(text, match)).find(Boolean);
  if (exact.length > 0 && !doubt) return exact;
  const mayBeShifted = !doubt || (doubt.mayBeShifted && exact.length === 1);
  const lines = mayBeShifted ? findWholeLines(text, old, fresh) : undefined;
  if (!lines && doubt) throw new Error(doubt.text);
  if (!lines) return [];
  const made = findWholeLines(text, fresh, fresh);
  if (made && made.start <= lines.start && made.end >= lines.end) throw new Error(SENT_TWICE);
  return [lines];
}

function hintOf(haystack: string, fresh: string): string {
  if (fresh.trim().length < SHORTEST_TELLING_CHARS) return "";
  const isThere = haystack.includes(fresh) || findWholeLines(haystack, fresh, fresh);
  return isThere ? `${ALREADY_THERE} ` : "";
}

export function isOnlyOnce(part: Buffer, file: Buffer): boolean {
  return file.indexOf(part) === file.lastIndexOf(part);
}

function readAll(value: string): boolean {
  if (YES.test(value)) return true;
  if (NO.test(value)) return false;
  throw new Error("all must be true or false.");
}

function findEvery(haystack: string, needle: string, fresh: string): Match[] {
  const matches: Match[] = [];
  let start = haystack.indexOf(needle);
  while (start >= 0) {
    const end = start + needle.length;
    matches.push({ start, end, fresh });
    start = haystack.indexOf(needle, end);
  }
  return matches;
}

// Converts indexes in the text with LF line endings into indexes in the real text with CRLF.
function withCrs(text: string, matches: Match[]): Match[] {
  let passedCrs = 0;
  let nextCrlf = text.indexOf("\r\n");
  function realPlace(place: number): number {
    while (nextCrlf >= 0 && nextCrlf < place + passedCrs) {
      passedCrs++;
      nextCrlf = text.indexOf("\r\n", nextCrlf + 2);
    }
    return place + passedCrs;
  }
  return matches.map(({ start, end, fresh }) => {
    return { start: realPlace(start), end: realPlace(end), fresh };
  });
}

// Merges the matches into one edit, from the first to the last. The caller needs a unique `old`, so
// if that span occurs twice, the edit replaces the whole file.
function asOneEdit(file: Buffer, text: string, matches: Match[]): Omit<Edit, "note"> {
  const { start } = matches[0];
  let end = start;
  let replacement = "";
  for (const match of matches) {
    replacement += text.slice(end, match.start) + withLocalLineEnds(text, match);
    end = match.end;
  }
  const old = file.subarray(start, end);
  const fresh = Buffer.from(replacement, "latin1");
  if (isOnlyOnce(old, file)) return { old, fresh };
  return { old: file, fresh: Buffer.concat([file.subarray(0, start), fresh, file.subarray(end)]) };
}

function withLocalLineEnds(text: string, { start, end, fresh }: Match): string {
  if (!fresh.includes("\n")) return fresh;
  const following = text.slice(end, end + LINE_END_SAMPLE_CHARS);
  const lineEnd = following.indexOf("\n");
  if (lineEnd < 0) return withLineEndsOf(text.slice(-LINE_END_SAMPLE_CHARS), fresh);
  return withLineEndsOf(text.slice(start, end + lineEnd + 1), fresh);
}

// In GBK and Shift-JIS, the second byte of a character can look like an ASCII letter.
function splitsCharacter(file: Buffer, start: number): boolean {
  let highBytes = 0;
  while (file[start - highBytes - 1] > 0x80) highBytes++;
  return highBytes % 2 === 1 && file[start] >= 0x40;
}

function matchingLines(haystack: string, needle: string): string {
  const lines: number[] = [];
  let at = haystack.indexOf(needle);
  while (at >= 0) {
    if (lines.length === LISTED_MATCHES) return `lines ${lines.join(", ")} and more`;
    lines.push(countOf("\n", haystack.slice(0, at)) + 1);
    const lineEnd = haystack.indexOf("\n", at);
    at = lineEnd < 0 ? -1 : haystack.indexOf(needle, lineEnd + 1);
  }
  return lines.length === 1 ? `line ${lines[0]}` : `lines ${lines.join(", ")}`;
}
