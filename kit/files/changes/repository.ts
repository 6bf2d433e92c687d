// Takes snapshots of the git repository that contains the workspace, or says why it cannot.
import { findRepository, isIgnored, whyNoRepository } from "../git.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import type { Store } from "./store.ts";

export function watchRepository(root: string, store: Store) {
  let top: string | undefined;
  let last: Snapshot | undefined;
  let failure: string | undefined;

  // Returns undefined if no snapshot can be taken. `whyNot` then returns the reason.
  async function look(signal?: AbortSignal): Promise<Snapshot | undefined> {
    top ??= topOf(root);
    if (!top || failure) return undefined;
    try {
      last = await takeSnapshot({ top, store, last, signal });
      return last;
    } catch (error) {
      signal?.throwIfAborted();
      failure = (error as Error).message;
    }
  }

  return { look, whyNot: () => failure ?? whyNoRepository(root) };
}

// Returns the repository's root folder, or undefined if there is none or it ignores the workspace.
export function topOf(root: string): string | undefined {
  const top = findRepository(root);
  return top && top !== root && isIgnored(root) ? undefined : top;
}
