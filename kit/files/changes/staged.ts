// Finds the files whose exact bytes git already holds, so that a first snapshot need not read them.
import { gitInBackground } from "../git.ts";
import type { Stats } from "./store.ts";

// The id of a file's staged text, and how the file stood when git last looked at it.
export type Staged = { name: string; id: string; size: number; ctimeMs: number };

// A file with one of these attributes may be staged as any other bytes.
const NOT_REWRITTEN = "!filter !working-tree-encoding";
// A file with one of these is either staged as it is, or with another size.
const NOT_RESIZED = "!text !eol !crlf !ident";

// This matches one entry of `git ls-files --debug`. If that format changes, all files are read.
//   100644 ID 0<tab>NAME<nul>  ctime: 1700000000:799914516 … size: 1018<tab>flags: 0
const ENTRY = /^\d+ (\w{40}) 0\t([^\0]+)\0 {2}ctime: (\d+):(\d+)\n.*\n.*\n.*\n {2}size: (\d+)\t/gm;
const AUTOCRLF_OFF = /^(false|no|off|0)\n$/i;

export async function findStaged(top: string): Promise<Map<string, Staged>> {
  const unconverted = `attr:${NOT_REWRITTEN} ${NOT_RESIZED}`;
  const [autocrlf, plain, resizable] = await Promise.all([
    gitInBackground(top, ["config", "--default=false", "core.autocrlf"]),
    listStaged(top, [`:(${unconverted})`]),
    listStaged(top, [`:(attr:${NOT_REWRITTEN})`, `:(exclude,${unconverted})`]),
  ]);
  const exact = AUTOCRLF_OFF.test(autocrlf ?? "")
    ? [...plain, ...(await withSameSize(top, resizable))]
    : await withSameSize(top, [...plain, ...resizable]);
  return new Map(exact.map((file) => [file.name, file]));
}

// Where times are whole seconds, a write in the second in which git looked would not show.
export function isAsStaged(staged: Staged, { size, ctimeMs }: Stats): boolean {
  return size === staged.size && ctimeMs === staged.ctimeMs && ctimeMs % 1000 !== 0;
}

async function listStaged(top: string, pathspecs: string[]): Promise<Staged[]> {
  const args = ["ls-files", "-z", "--stage", "--debug", ...pathspecs];
  const text = (await gitInBackground(top, args)) ?? "";
  return Array.from(text.matchAll(ENTRY), ([, id, name, seconds, nanoseconds, size]) => {
    const ctimeMs = Number(seconds) * 1000 + Number(nanoseconds) / 1e6;
    return { name, id, size: Number(size), ctimeMs };
  });
}

async function withSameSize(top: string, files: Staged[]): Promise<Staged[]> {
  if (files.length === 0) return [];
  const ids = files.map(({ id }) => `${id}\n`).join("");
  const args = ["cat-file", "--buffer", "--batch-check=%(objectsize)"];
  const sizes = (await gitInBackground(top, args, ids))?.split("\n") ?? [];
  return files.filter(({ size }, i) => sizes[i] === String(size));
}
