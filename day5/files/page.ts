// Reads a page from a file of any size, in one buffer of fixed size.
import { open } from "node:fs/promises";
import { expectFile, expectText } from "./text.ts";

const BUFFER_BYTES = 64 * 1024;
const NEWLINE = 10;

// Up to BUFFER_BYTES of the file, from the start of the given line.
export async function readFromLine(path: string, line: number, signal: AbortSignal) {
  expectFile(path);
  const file = await open(path);
  const buffer = Buffer.allocUnsafe(BUFFER_BYTES);
  const readAt = async (position: number) => {
    const { bytesRead } = await file.read(buffer, 0, BUFFER_BYTES, position);
    return buffer.subarray(0, bytesRead);
  };
  try {
    let bytes = await readAt(0);
    expectText(bytes);
    for (let position = 0, current = 1; current < line && bytes.length > 0; ) {
      signal.throwIfAborted();
      let skipped = 0;
      while (current < line && skipped < bytes.length) {
        const end = bytes.indexOf(NEWLINE, skipped);
        if (end >= 0) current++;
        skipped = end < 0 ? bytes.length : end + 1;
      }
      position += skipped;
      bytes = await readAt(position);
    }
    return bytes;
  } finally {
    await file.close();
  }
}
