// Says what a command has changed, or may have, that we have no way to take back.
import { nameSome } from "../../turn/index.ts";
import { INDEX, STASH } from "./git-state.ts";
import type { Snapshot } from "./snapshot.ts";

const STASH_CURE = "`git stash store ID` puts an entry back";

// Each text completes "Not taken back: ".
export function gapsBetween(old: Snapshot, now: Snapshot): string[] {
  const gaps = changedKeys(old.gitState, now.gitState).map((name) => {
    if (name === INDEX) return "what is staged in git's index";
    const was = old.gitState.get(name)?.trim().replaceAll("\n", " ") || "not there";
    if (name === STASH) return `git's stash, which was ${was}. ${STASH_CURE}`;
    return `git's ${name}, which was ${was}`;
  });
  const changed = changedKeys(old.ignored, now.ignored).filter((name) => !now.entries.has(name));
  for (const name of changed) gaps.push(`${name}, which git ignores`);
  const ignored = new Set([...old.ignored.keys(), ...now.ignored.keys()]);
  const folders = [...ignored].filter((name) => name.endsWith("/") || name.endsWith("/.git"));
  if (folders.length > 0)
    gaps.push(`anything in these, which we do not look into: ${nameSome(folders)}`);
  return gaps;
}

// Gives undefined if neither snapshot has a hole.
export function blindSpotOf(old: Snapshot, now: Snapshot): string | undefined {
  const names = [...new Set([...old.unreadable, ...now.unreadable])];
  if (names.length > 0) return `these are unreadable, or their names not UTF-8: ${nameSome(names)}`;
}

function changedKeys(old: Map<string, string>, now: Map<string, string>): string[] {
  const keys = new Set([...old.keys(), ...now.keys()]);
  return [...keys].filter((key) => old.get(key) !== now.get(key));
}
