// Keeps learners' code from an earlier release working. The current days call none of this.
import type { Args } from "../protocol/index.ts";
import { isOnlyOnce, tidyEdit } from "./edit.ts";

export { noSuchFile } from "./locate.ts";
export { expectEditable, inStyleOf } from "./text.ts";

export function findEdit(file: Buffer, args: Args) {
  const given = { old: Buffer.from(args.old), fresh: Buffer.from(args.new), note: "" };
  const { old, fresh, note } = tidyEdit(given, file, args.all);
  const start = file.indexOf(old);
  if (start < 0) throw new Error(`old is not in the file. ${note}`);
  if (!isOnlyOnce(old, file)) throw new Error(`old matches more than once. ${note}`);
  return { start, end: start + old.length, replacement: fresh, note };
}
