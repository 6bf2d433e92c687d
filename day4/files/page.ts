// Reads a page from a file of any size, in one buffer of fixed size.
import { closeSync, openSync, readSync } from "node:fs";
import { setImmediate as breathe } from "node:timers/promises";
import { expectFile, expectText } from "./text.ts";

const BUFFER_BYTES = 64 * 1024;
const NEWLINE = 10;

// Up to BUFFER_BYTES of the file, from the start of the given line.
export async function readFromLine(path: string, line: number, signal: AbortSignal) {
  expectFile(path);
  const file = openSync(path, "r");
  const buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  const readAt = (at: number) => buffer.subarray(0, readSync(file, buffer, 0, BUFFER_BYTES, at));
  try {
    let bytes = readAt(0);
    expectText(bytes);
    for (let position = 0, current = 1; current < line && bytes.length > 0; ) {
      await breathe(); // lets Ctrl+C in, on the way to a distant line
      signal.throwIfAborted();
      let skipped = 0;
      while (current < line && skipped < bytes.length) {
        const end = bytes.indexOf(NEWLINE, skipped);
        if (end >= 0) current++;
        skipped = end < 0 ? bytes.length : end + 1;
      }
      position += skipped;
      bytes = readAt(position);
    }
    return bytes;
  } finally {
    closeSync(file);
  }
}
