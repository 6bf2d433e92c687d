// Converts file changes into records for the session log, each with a diff of limited size.
import { isSecret } from "../../guard/index.ts";
import { clip } from "../../protocol/index.ts";
import type { FileChange } from "../../turn/index.ts";
import { withoutKeys } from "../../wire/index.ts";
import { diff } from "../diff.ts";
import { showPath } from "../locate.ts";
import { kindOfText } from "../text.ts";
import type { Difference } from "./differences.ts";
import type { Place, Store, Version } from "./store.ts";

// One command can change thousands of files. The first two limits are for all of them together.
const MAX_DIFFS = 30;
const MAX_DIFF_BYTES = 64_000;
const MAX_COMPARED_BYTES = 1_000_000; // A larger file would take long to compare.
const SECRET = "There is no diff: the file may contain secrets.";
const TOO_MUCH = "There is no diff: too much changed at once.";

export function recordsOf(differences: Difference[], { root, store, keys }: Place): FileChange[] {
  let bytesLeft = MAX_DIFF_BYTES;
  return differences.map((difference, i) => {
    const record = withoutDiff(root, difference);
    if (isSecret(record.path)) return { ...record, note: SECRET };
    if (i >= MAX_DIFFS || bytesLeft <= 0) return { ...record, note: TOO_MUCH };
    const { text, whyNot } = diffOf(store, difference, MAX_COMPARED_BYTES);
    if (text === undefined) return { ...record, note: `There is no diff: ${whyNot}` };
    const whole = withoutKeys(text, keys);
    const diff = clip(whole, bytesLeft, "");
    bytesLeft -= Buffer.byteLength(whole);
    return { ...record, diff, note: diff === whole ? undefined : "This diff is shortened." };
  });
}

// If no diff is possible, as for a binary file, this returns `whyNot` in place of `text`.
export function diffOf(store: Store, change: Difference, maxBytes = Infinity) {
  if (change.diff !== undefined) return { text: change.diff };
  const read = (version?: Version) => (version ? store.read(version) : Buffer.of());
  try {
    const [old, fresh] = [read(change.before), read(change.after)];
    const isText = kindOfText(old) === "text" && kindOfText(fresh) === "text";
    if (!isText) return { whyNot: "it is not text." };
    if (Math.max(old.length, fresh.length) > maxBytes) return { whyNot: "the file is too large." };
    return { text: diff(old, fresh).text };
  } catch (error) {
    return { whyNot: (error as Error).message };
  }
}

export function withoutDiff(root: string, { path, before, after }: Difference): FileChange {
  return { path: showPath(root, path), before: nameOf(before), after: nameOf(after) };
}

function nameOf(version?: Version): string | undefined {
  return version && `${version.id} ${version.mode.toString(8)}`;
}

export function versionNamed(name?: string): Version | undefined {
  if (!name) return undefined;
  const space = name.lastIndexOf(" ");
  return { id: name.slice(0, space), mode: Number.parseInt(name.slice(space), 8) };
}
