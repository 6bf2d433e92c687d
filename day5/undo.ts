// Remembers what the file tools changed in the last turn, so that it can be taken back.
import { realpathSync, rmSync } from "node:fs";
import { readIfThere, sameBytes, writeAtomically } from "./files/change.ts";

export type Change = { real: string; shown: string; before?: Buffer; after: Buffer };
export type Journal = ReturnType<typeof createJournal>;

export function createJournal() {
  const files = new Map<string, Change[]>();
  return {
    clear: () => files.clear(),
    record: (change: Change) =>
      files.set(change.shown, [...(files.get(change.shown) ?? []), change]),
    changedFiles: () => [...files.keys()],
    undo(): string {
      const lines = [...files.values()].map(takeBack);
      files.clear();
      return lines.join("\n");
    },
  };
}

function takeBack(changes: Change[]): string {
  const [{ real, shown, before }] = changes;
  try {
    // Whoever changed the file between our changes, or since, would lose that work.
    const found = [...changes.slice(1).map((change) => change.before), readIfThere(real)];
    const untouched = changes.every(({ after }, i) => sameBytes(after, found[i]));
    if (!untouched || realpathSync(real) !== real)
      return `Left ${shown} alone: it has changed since.`;
    if (before) writeAtomically(real, before);
    else rmSync(real);
    return `${before ? "Restored" : "Removed"} ${shown}.`;
  } catch (error) {
    return `Left ${shown} alone: ${(error as Error).message}`;
  }
}
