// Formats the change to one file as a heading and a diff, for /diff.
import { diff } from "../diff.ts";
import { showPath } from "../locate.ts";
import { kindOfText } from "../text.ts";
import type { Difference } from "./differences.ts";
import type { Store } from "./store.ts";

const PERMISSIONS = 0o7777;

export function describeChange(root: string, store: Store, change: Difference): string {
  return `${headingOf(root, change)}\n${bodyOf(store, change)}`.trimEnd();
}

function headingOf(root: string, { path, before, after }: Difference): string {
  const shown = showPath(root, path);
  if (!before) return `=== ${shown} (new)`;
  if (!after) return `=== ${shown} (deleted)`;
  if (before.mode === after.mode) return `=== ${shown}`;
  const [from, to] = [before, after].map(({ mode }) => (mode & PERMISSIONS).toString(8));
  return `=== ${shown} (mode ${from} to ${to})`;
}

function bodyOf(store: Store, change: Difference): string {
  try {
    return diffOf(store, change);
  } catch (error) {
    return `(It cannot be shown: ${(error as Error).message})`;
  }
}

// If no diff is possible, as for a binary file, this throws an error that says why.
export function diffOf(store: Store, { before, after }: Difference, maxBytes = Infinity): string {
  const [old, fresh] = [before, after].map((version) =>
    version ? store.read(version) : Buffer.of(),
  );
  if (kindOfText(old) !== "text" || kindOfText(fresh) !== "text")
    throw new Error("it is not text.");
  if (Math.max(old.length, fresh.length) > maxBytes) throw new Error("the file is too large.");
  return diff(old, fresh).text;
}
