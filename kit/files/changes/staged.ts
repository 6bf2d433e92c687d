// Finds the files whose exact bytes git already stores, so the first snapshot need not read them.
import { gitInBackground } from "../git.ts";
import type { Stamp } from "../identity.ts";

// `id` is git's id of the staged content. The size and time are those that git's index recorded.
export type Staged = { id: string; size: number; ctimeMs: number };

// This leaves out files with a filter or an encoding, because git may store different bytes of the
// same size for them. Every other conversion, such as CRLF to LF, changes the size.
const NOT_REWRITTEN = ":(attr:!filter !working-tree-encoding)";

// This matches one entry of `git ls-files --debug`. If that format changes, all files are read.
//   100644 ID 0<tab>NAME<nul>  ctime: 1700000000:799914516 … size: 1018<tab>flags: 0
const ENTRY = /^\d+ (\w{40}) 0\t([^\0]+)\0 {2}ctime: (\d+):(\d+)\n.*\n.*\n.*\n {2}size: (\d+)\t/gm;

export async function findStaged(top: string): Promise<Map<string, Staged>> {
  const text = await gitInBackground(top, ["ls-files", "-z", "--stage", "--debug", NOT_REWRITTEN]);
  const files = Array.from((text ?? "").matchAll(ENTRY), ([, id, name, seconds, nanos, size]) => {
    const ctimeMs = Number(seconds) * 1000 + Number(nanos) / 1e6;
    return { name, id, size: Number(size), ctimeMs };
  });
  const ids = files.map(({ id }) => `${id}\n`).join("");
  const args = ["cat-file", "--buffer", "--batch-check=%(objectsize)"];
  const sizes = (await gitInBackground(top, args, ids))?.split("\n") ?? [];
  const exact = files.filter(({ size }, i) => sizes[i] === String(size));
  return new Map(exact.map((file) => [file.name, file]));
}

// A time in whole seconds is not trusted: a later write in the same second would not change it.
export function isAsStaged(staged: Staged, { size, ctimeMs }: Stamp): boolean {
  return size === staged.size && ctimeMs === staged.ctimeMs && ctimeMs % 1000 !== 0;
}
