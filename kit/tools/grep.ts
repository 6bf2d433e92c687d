// Finds the lines that match a pattern in many files, and records each file that it had to skip.
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { setImmediate as letSignalsIn } from "node:timers/promises";
import { createContext, Script } from "node:vm";
import { kindOfText } from "../files/index.ts";
import { OBSERVATION_BYTES } from "../protocol/index.ts";

// `names` are relative to `folder`. The model sees each one with `prefix` in front.
export type Scope = { folder: string; prefix: string; names: string[] };

// `skipped` maps a reason, such as "binary", to the files that were skipped for that reason.
export type Findings = { text: string; searched: number; skipped: Map<string, string[]> };

export const BINARY = "binary";
export const NOT_ON_DISK = "tracked, but not on disk";

const SEARCH_MS = 60_000;
const BATCH_MS = 50; // The search pauses this often, so that Ctrl+C can be handled.
const RUNAWAY_MS = 2000;
const MAX_FILE_BYTES = 16 * 1024 * 1024;
const MAX_FOUND_BYTES = OBSERVATION_BYTES - 3000; // The rest is for the last match and the notes.
const LINE_CHARS = 600;
// These flags stop a symlink from leading out of the workspace, and a named pipe from blocking.
const OPEN_FLAGS = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK;
// These parts of a regex can match a line break, or look around one. A pattern without them is
// first tested on the whole file, which is much faster than testing each line.
const SEES_LINE_ENDS = /\[\^|\\[sWDPxuc0]|\(\?<?!|\\t-/;

export async function grep(
  pattern: RegExp,
  scope: Scope,
  context: number,
  signal: AbortSignal,
): Promise<Findings> {
  const { folder, prefix, names } = scope;
  const findings: Findings = { text: "", searched: 0, skipped: new Map() };
  const buffer = Buffer.allocUnsafeSlow(MAX_FILE_BYTES + 1);
  const anywhere = SEES_LINE_ENDS.test(pattern.source)
    ? undefined
    : new RegExp(pattern, `${pattern.flags}m`);
  const isAscii = !/\P{ASCII}|\\[pPu]/u.test(pattern.source);
  let foundBytes = 0;
  let next = 0;

  function searchFile(name: string): void {
    const bytes = readInto(buffer, `${folder}/${name}`);
    const reason = typeof bytes === "string" ? bytes : reasonToSkip(bytes, isAscii);
    if (reason) {
      if (!findings.skipped.has(reason)) findings.skipped.set(reason, []);
      findings.skipped.get(reason)?.push(name);
      return;
    }
    findings.searched++;
    const text = bytes.toString().replace(/^\ufeff/, "");
    if (text === "" || (anywhere && !anywhere.test(text))) return;
    const lines = text.replace(/\r?\n$/, "").split(/\r\n?|\n/);
    for (const hit of hitsIn(lines, pattern, context, prefix + name)) {
      findings.text += hit;
      foundBytes += Buffer.byteLength(hit);
      if (foundBytes > MAX_FOUND_BYTES) return;
    }
  }

  function searchBatch(): void {
    const until = performance.now() + BATCH_MS;
    while (next < names.length && foundBytes <= MAX_FOUND_BYTES && performance.now() < until) {
      searchFile(names[next]);
      next++;
    }
  }

  // A regex such as (a+)+$ can backtrack for years, and only a node:vm timeout can interrupt it.
  const scriptScope = createContext({ searchBatch });
  const script = new Script("searchBatch()");
  const deadline = Date.now() + SEARCH_MS;
  while (next < names.length && foundBytes <= MAX_FOUND_BYTES && Date.now() < deadline) {
    try {
      script.runInContext(scriptScope, { timeout: RUNAWAY_MS });
    } catch {
      throw new Error(`The pattern took too long on ${prefix}${names[next]}. Use a simpler one.`);
    }
    await letSignalsIn();
    signal.throwIfAborted();
  }
  if (foundBytes > MAX_FOUND_BYTES)
    findings.text += "[Cut here. Give a narrower pattern or path.]\n";
  else findings.skipped.set("out of time: give a narrower path", names.slice(next));
  return findings;
}

// As in grep, a match is "path:7:text", a line near one is "path-8-text", and "--" is a gap.
function* hitsIn(lines: string[], pattern: RegExp, context: number, path: string) {
  const places = lines.map((line) => line.search(pattern));
  let next = 0;
  for (const [match, place] of places.entries()) {
    if (place < 0) continue;
    if (context > 0 && next > 0 && match - context > next) yield "--\n";
    const end = Math.min(lines.length, match + context + 1);
    for (next = Math.max(next, match - context); next < end; next++) {
      const mark = places[next] < 0 ? "-" : ":";
      yield `${path}${mark}${next + 1}${mark}${around(lines[next], Math.max(0, places[next]))}\n`;
    }
  }
}

function reasonToSkip(bytes: Buffer, patternIsAscii: boolean): string | undefined {
  const kind = kindOfText(bytes);
  if (kind === "binary") return BINARY;
  if (kind === "utf-16") return "UTF-16";
  if (bytes.length > MAX_FILE_BYTES) return "over 16 MiB: use grep in bash";
  if (!patternIsAscii && !isUtf8(bytes)) return "not UTF-8";
}

// Returns the file's bytes, or a string that says why it cannot be read.
function readInto(buffer: Buffer, path: string): Buffer | string {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(path, OPEN_FLAGS);
    let length = 0;
    for (let count = 1; count > 0 && length < buffer.length; length += count) {
      count = fs.readSync(descriptor, buffer, length, buffer.length - length, length);
    }
    return buffer.subarray(0, length);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOTDIR") return NOT_ON_DISK;
    if (code === "ENOENT") return path.includes("\ufffd") ? "its name is not UTF-8" : NOT_ON_DISK;
    return code === "ELOOP" ? "links, unless given as path" : "unreadable";
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

function around(line: string, at: number): string {
  if (line.length <= LINE_CHARS) return line;
  const part = line.slice(Math.max(0, at - LINE_CHARS / 2), at + LINE_CHARS / 2);
  return `${part.replace(/\p{Surrogate}/gu, "")} [a long line, cut]`;
}
