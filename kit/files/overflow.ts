// Truncates a long observation, and saves the full text in a file that the model can read.
import fs from "node:fs";
import { join } from "node:path";
import { clip, OBSERVATION_BYTES } from "../protocol/index.ts";
import { mask } from "../wire/index.ts";
import { folderUntilExit } from "./scratch.ts";

const KEPT_FILES = 25;
const NOTE_BYTES = 300;

export function keepOverflow(secret: string, lend: (folder: string) => void) {
  const getFolder = folderUntilExit();
  const longPages: string[] = []; // A `limit` made these pages long, so we do not truncate them.
  let count = 0;

  function keep(text: string): string {
    const folder = getFolder();
    if (count === 0) lend(folder);
    count++;
    fs.rmSync(join(folder, `output-${count - KEPT_FILES}.txt`), { force: true });
    const path = join(folder, `output-${count}.txt`);
    fs.writeFileSync(path, text, { mode: 0o600 });
    return path;
  }

  // `lostBytes` counts the bytes that were already dropped from the middle of the text.
  function maskAndClip(text: string, lostBytes = 0): string {
    const masked = mask(text, secret);
    const page = longPages.indexOf(text);
    if (page >= 0) longPages.splice(page, 1);
    if (page >= 0 || Buffer.byteLength(masked) <= OBSERVATION_BYTES) return masked;
    // The note comes first, because a small context window may remove the middle again.
    try {
      const kept = lostBytes > 0 ? "Its start and end are" : "All of it is";
      const note = `[This is long. ${kept} in ${keep(masked)}, for read_file and search.]`;
      return `${note}\n${clip(masked, OBSERVATION_BYTES - NOTE_BYTES, "See that file.", lostBytes)}`;
    } catch {
      return clip(masked, OBSERVATION_BYTES, "It could not be kept in a file.", lostBytes);
    }
  }

  return { maskAndClip, longPages };
}
