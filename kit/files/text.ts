// Checks that a file is text, and makes new text match its line endings and byte order mark (BOM).
import { isUtf8 } from "node:buffer";
import fs from "node:fs";

const SNIFF_BYTES = 8000;
const MAX_EDITED_BYTES = 16 * 1024 * 1024;
const UTF16_MARKS = [0xfffe, 0xfeff];
const BOM = "\ufeff";

const NOT_ASCII = /\P{ASCII}/u;

// The kind is checked before the file is opened: a pipe would block, and a device may never end.
export function expectText(path: string): void {
  const stats = fs.statSync(path);
  if (stats.isDirectory()) throw new Error("That is a folder, not a file.");
  if (stats.isFIFO() || stats.isSocket()) throw new Error("That is a pipe or socket, not a file.");
  if (!stats.isFile()) throw new Error("That is a device, not a file.");
  const kind = kindOfText(readStart(path));
  if (kind === "utf-16") throw new Error("That file is UTF-16. iconv converts it.");
  if (kind === "binary") throw new Error("That is a binary file, or UTF-16.");
}

export function expectEditable(path: string): void {
  expectText(path);
  if (fs.statSync(path).size <= MAX_EDITED_BYTES) return;
  throw new Error("That file is over 16 MiB, too large to change here. Use sed in bash.");
}

export function kindOfText(bytes: Buffer): "text" | "utf-16" | "binary" {
  if (bytes.length >= 2 && UTF16_MARKS.includes(bytes.readUInt16BE(0))) return "utf-16";
  const firstNul = bytes.indexOf(0);
  return firstNul >= 0 && firstNul < SNIFF_BYTES ? "binary" : "text";
}

export function readStart(path: string): Buffer {
  const descriptor = fs.openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(SNIFF_BYTES);
    return buffer.subarray(0, fs.readSync(descriptor, buffer));
  } finally {
    fs.closeSync(descriptor);
  }
}

// Returns the bytes for a file's new content, with the line endings and the BOM that it had before.
export function inStyleOf(before: Buffer | undefined, content: string): Buffer {
  if (!before) return Buffer.from(content);
  if (!isUtf8(before) && NOT_ASCII.test(content)) {
    throw new Error("This file is not UTF-8, and writing it would garble it. Use edit_file.");
  }
  const old = before.toString();
  const bom = old.startsWith(BOM) && !content.startsWith(BOM) ? BOM : "";
  return Buffer.from(bom + withLineEndsOf(old, content));
}

// Models write "\n" even in a CRLF file, so we convert their text to the line endings of `sample`.
export function withLineEndsOf(sample: string, text: string): string {
  const lineFeeds = countOf("\n", sample);
  if (lineFeeds === 0 && sample.includes("\r")) return text.replace(/\r?\n/g, "\r");
  const isMostlyCrlf = countOf("\r\n", sample) > lineFeeds / 2;
  return isMostlyCrlf ? text.replace(/\r?\n/g, "\r\n") : text;
}

export function countOf(part: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}
