// Reads and writes the session log: an append-only file with a header, then one JSON record a line.
import fs from "node:fs";
import { type Event, UsageError } from "../turn/index.ts";

export const VERSION = 1;

export type Header = {
  type: "session";
  version: number;
  workspace: string;
  title: string;
  isSubagent?: boolean;
};

const HEADER_BYTES = 8192;
const ONLY_FOR_THE_SCREEN = ["text", "reasoning", "alive", "notice", "output", "edited", "recap"];

export function isForTheLog(event: Event): boolean {
  return !ONLY_FOR_THE_SCREEN.includes(event.type);
}

// Returns a file descriptor. A half-written last line is ended, or it would spoil the next record.
export function openForAppending(path: string): number {
  const descriptor = fs.openSync(path, "a+", 0o600);
  const { size } = fs.fstatSync(descriptor);
  const lastByte = Buffer.from("\n");
  if (size > 0) fs.readSync(descriptor, lastByte, 0, 1, size - 1);
  if (lastByte.toString() !== "\n") fs.appendFileSync(descriptor, "\n");
  return descriptor;
}

// If the write fails halfway, as on a full disk, the partial line is removed.
export function appendWhole(descriptor: number, append: (descriptor: number) => void): void {
  const { size } = fs.fstatSync(descriptor);
  try {
    append(descriptor);
  } catch (error) {
    fs.ftruncateSync(descriptor, size);
    throw error;
  }
}

export function expectHeader(path: string): Header {
  const header = readHeader(path);
  if (!header) throw new UsageError(`${path} is not a session log: its first line is damaged.`);
  if (header.version !== VERSION) {
    throw new UsageError(
      `${path} has format version ${header.version}. Upgrade tagloop to read it.`,
    );
  }
  return header;
}

// Yields one record at a time, so that records replaced by compaction need not stay in memory.
export function* readLog(path: string, warn: (text: string) => void): Generator<Event> {
  const bytes = fs.readFileSync(path);
  let start = 0;
  for (let line = 1; start < bytes.length; line++) {
    const newline = bytes.indexOf("\n", start);
    const end = newline < 0 ? bytes.length : newline;
    const record = parseRecord(bytes.toString("utf8", start, end));
    if (!record) warn(`Skipped line ${line} of ${path}: it is torn (only partly written).`);
    else if (record.type !== "session") yield record;
    start = end + 1;
  }
}

export function readHeader(path: string): Header | undefined {
  const descriptor = fs.openSync(path, "r");
  const start = Buffer.alloc(HEADER_BYTES);
  const length = fs.readSync(descriptor, start);
  fs.closeSync(descriptor);
  const [firstLine] = start.toString("utf8", 0, length).split("\n");
  const record = parseRecord(firstLine);
  return record?.type === "session" ? record : undefined;
}

function parseRecord(line: string): Header | Event | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
