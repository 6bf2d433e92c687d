// Remembers what the file tools changed in the last turn that changed any, to take it back.
import { realpathSync, rmSync } from "node:fs";
import type { Event } from "./events.ts";
import { readIfThere, sameBytes, writeAtomically } from "./files/change.ts";

export type Change = { real: string; shown: string; before?: Buffer; after: Buffer };
export type Journal = ReturnType<typeof createJournal>;

export function createJournal() {
  let changes: Change[] = [];
  let fromThisTurn = false;
  return {
    listen(event: Event): void {
      if (event.type === "task") fromThisTurn = false;
    },
    record(change: Change): void {
      if (!fromThisTurn) changes = [];
      fromThisTurn = true;
      changes.push(change);
    },
    changedFiles: () => (fromThisTurn ? [...new Set(changes.map(({ shown }) => shown))] : []),
    undo(): string {
      const lines = changes.splice(0).reverse().map(takeBack);
      return [...new Set(lines)].join("\n");
    },
  };
}

function takeBack({ real, shown, before, after }: Change): string {
  try {
    // Whoever changed it since would lose that work.
    const untouched = sameBytes(readIfThere(real), after) && realpathSync(real) === real;
    if (!untouched) return `Left ${shown} alone: it has changed since.`;
    if (before) writeAtomically(real, before);
    else rmSync(real);
    return `${before ? "Restored" : "Removed"} ${shown}.`;
  } catch (error) {
    return `Left ${shown} alone: ${(error as Error).message}`;
  }
}
