// Checks a change to a file before the user approves it, and then writes it atomically.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { CUT_MARKER } from "../protocol/index.ts";
import { MASK } from "../wire/index.ts";
import { type Diff, diff } from "./diff.ts";
import type { File } from "./locate.ts";
import { PAGE_NOTE } from "./page.ts";

// `before` is undefined for a new file. With `replacesAll`, the model wrote every line of `after`.
export type Change = {
  file: File;
  before?: Buffer;
  after: Buffer;
  replacesAll?: boolean;
  diff?: Diff;
  firstNewFolder?: string; // This is set once the change is made, if it had to make folders.
};

// Returns the diff. Throws if the model has copied one of our notes, such as "[Lines 1-50 …]", or a
// masked key into the file, because the real text would be lost.
export function checkedDiff({ before, after }: Change): Diff {
  const changes = diff(before ?? Buffer.of(), after);
  const addedLines = changes.text.split("\n").filter((line) => line.startsWith("+"));
  const added = addedLines.map((line) => line.slice(1).trim()).join("\n");
  const notes = [...(added.match(CUT_MARKER) ?? []), ...(added.match(PAGE_NOTE) ?? [])];
  if (before && added.includes(MASK)) notes.push(MASK);
  const note = notes.find((note) => !before?.includes(note));
  if (!note) return changes;
  const advice = "Use edit_file and leave that part out, or copy the file with bash.";
  throw new Error(`${note} is the program's note, and not the file's real text. ${advice}`);
}

export function expectUnchanged({ file, before }: Change): void {
  const stats = fs.statSync(file.real, { throwIfNoEntry: false });
  const isSame = before ? stats?.isFile() && before.equals(fs.readFileSync(file.real)) : !stats;
  if (!isSame)
    throw new Error(`${file.shown} changed while the user was being asked. Read it again.`);
}

// A rename is atomic, so neither a crash nor a full disk leaves a half-written file.
export function replaceFile(path: string, write: (temporary: string) => void): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  if (old) fs.accessSync(path, fs.constants.W_OK); // A rename would ignore a read-only mode.
  viaTemporary(path, (temporary) => {
    fs.writeFileSync(temporary, "", { flag: "wx", mode: old ? 0o600 : undefined });
    write(temporary);
    if (old && process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
    if (old) fs.chmodSync(temporary, old.mode);
  });
}

export function viaTemporary(path: string, create: (temporary: string) => void): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.tagloop-${process.pid}-${Date.now()}.tmp`);
  try {
    create(temporary);
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}
