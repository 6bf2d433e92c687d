// Says what a command has changed, or may have, that we have no way to take back.
import { nameSome } from "../../turn/index.ts";
import { INDEX, STASH } from "./git-state.ts";
import type { Snapshot } from "./snapshot.ts";

const STASH_CURE = "`git stash store ID` puts an entry back";

// Each text completes "Not taken back: ". A doubt is of no known change, or of one that cannot matter.
export type Gap = { text: string; isDoubt?: boolean };

const CACHE = /(^|\/)(__pycache__|\.pytest_cache)\//; // Running a test fills these.

export function gapsBetween(old: Snapshot, now: Snapshot): Gap[] {
  const ofGit = changedKeys(old.gitState, now.gitState).map((name) => {
    if (name === INDEX) return "what is staged in git's index";
    const was = old.gitState.get(name)?.trim().replaceAll("\n", " ") || "not there";
    if (name === STASH) return `git's stash, which was ${was}. ${STASH_CURE}`;
    return `git's ${name}, which was ${was}`;
  });
  const gaps = ofGit.map((text): Gap => ({ text }));
  const changed = changedKeys(old.ignored, now.ignored).filter((name) => !now.entries.has(name));
  for (const name of changed)
    gaps.push({ text: `${name}, which git ignores`, isDoubt: CACHE.test(name) });
  const ignored = new Set([...old.ignored.keys(), ...now.ignored.keys()]);
  const folders = [...ignored].filter((name) => name.endsWith("/") || name.endsWith("/.git"));
  const text = `anything in these, which we do not look into: ${nameSome(folders)}`;
  return folders.length > 0 ? [...gaps, { text, isDoubt: true }] : gaps;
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
