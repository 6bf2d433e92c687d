// The log: one JSON record a line, only ever appended to, so a crash can tear only the last line.
import fs from "node:fs";
import type { Event } from "../events.ts";
import { UsageError } from "../flags.ts";

export const VERSION = 1;

export type Header = { type: "session"; version: number; workspace: string; title: string };
export type Log = ReturnType<typeof openLog>;

const HEADER_BYTES = 8192;

export function openLog(path: string) {
  const file = fs.openSync(path, "a+", 0o600);
  let size = fs.fstatSync(file).size;
  const last = Buffer.from("\n");
  if (size > 0) fs.readSync(file, last, 0, 1, size - 1);
  let separator = String(last) === "\n" ? "" : "\n"; // a torn line must not spoil the next one

  // Synchronous, so that the record is written before whatever it announces can happen.
  function append(record: object): void {
    const line = `${separator}${JSON.stringify({ ...record, at: Date.now() })}\n`;
    try {
      fs.appendFileSync(file, line);
    } catch (error) {
      fs.ftruncateSync(file, size); // a full disk takes half a line
      throw error;
    }
    size += Buffer.byteLength(line);
    separator = "";
  }

  return { append, close: () => fs.closeSync(file) };
}

// One record at a time, so that those which a summary has replaced need not stay in memory.
export function* readLog(path: string, warn: (text: string) => void): Generator<Event> {
  const header = readHeader(path);
  if (!header) throw new UsageError(`${path} is not a session log: its first line is damaged.`);
  if (header.version !== VERSION) {
    throw new UsageError(`${path} has format version ${header.version}. Upgrade to read it.`);
  }
  const bytes = fs.readFileSync(path);
  for (let start = 0, line = 1; start < bytes.length; line++) {
    const end = bytes.indexOf("\n", start) + 1 || bytes.length;
    const record = readRecord(bytes.toString("utf8", start, end));
    if (!record) warn(`Skipped line ${line} of ${path}: it is torn.`);
    else if (record.type !== "session") yield record;
    start = end;
  }
}

export function readHeader(path: string): Header | undefined {
  const file = fs.openSync(path, "r");
  const start = Buffer.alloc(HEADER_BYTES);
  const length = fs.readSync(file, start);
  fs.closeSync(file);
  const record = readRecord(start.toString("utf8", 0, length).split("\n")[0]);
  return record?.type === "session" ? record : undefined;
}

function readRecord(line: string): Header | Event | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
