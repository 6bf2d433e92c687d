// What counts as a text file, and which line ends one uses.
import { statSync } from "node:fs";

const SNIFF_BYTES = 8000;

// Ask before opening: a pipe would block for ever, and a device may never end.
export function expectFile(path: string): void {
  const stats = statSync(path);
  if (stats.isDirectory()) throw new Error("That is a folder, not a file.");
  if (stats.isFIFO() || stats.isSocket()) throw new Error("That is a pipe or socket, not a file.");
  if (!stats.isFile()) throw new Error("That is a device, not a file.");
}

export function expectText(bytes: Buffer): void {
  const bom = bytes.toString("hex", 0, 2);
  if (bom === "fffe" || bom === "feff") throw new Error("That file is UTF-16. iconv converts it.");
  if (bytes.subarray(0, SNIFF_BYTES).includes(0))
    throw new Error("That is a binary file, or UTF-16.");
}

// Models write "\n" whatever they have read, so their text takes on the line ends around it.
export function withLineEndsOf(sample: string, text: string): string {
  if (sample.includes("\r") && !sample.includes("\n")) return text.replace(/\r?\n/g, "\r");
  const mostlyCrlf = sample.split("\r\n").length * 2 > sample.split("\n").length + 1;
  return mostlyCrlf ? text.replace(/\r?\n/g, "\r\n") : text;
}
