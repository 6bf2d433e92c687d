// Writes out what a turn changed, file by file, for /diff.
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

function bodyOf(store: Store, { before, after }: Difference): string {
  try {
    const old = before ? store.read(before) : Buffer.of();
    const fresh = after ? store.read(after) : Buffer.of();
    const isText = kindOfText(old) === "text" && kindOfText(fresh) === "text";
    return isText ? diff(old, fresh).text : "(It is not text.)";
  } catch (error) {
    return `(It cannot be shown: ${(error as Error).message})`;
  }
}
