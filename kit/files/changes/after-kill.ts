// Finds the changes that a killed turn made, but had no time to record in its log.
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Event, FileChange } from "../../turn/index.ts";
import { git, listWithGit } from "../git.ts";
import { CLOCK_MS, statOf } from "../identity.ts";
import type { Difference } from "./differences.ts";
import { recordsOf } from "./records.ts";
import { topOf } from "./repository.ts";
import { isFolder, isSameVersion, type Place, versionNow } from "./store.ts";

const STAGES = ["task", "attempt", "watch", "changed", "observation", "end"];
const COMMITTED = /\d+ blob (\w+)\t([^\0]+)/g; // This matches "100644 blob ID<tab>NAME".
const USUAL_MODE = 0o100644;

// Returns undefined if the last turn of these logged events ended normally.
export function findMissed(
  events: Event[],
  logged: FileChange[],
  place: Place,
): FileChange[] | undefined {
  const lastTurn = events.findLast(({ type }) => ["task", "attempt", "end"].includes(type));
  if (!lastTurn || lastTurn.type === "end") return undefined;
  const last = events.findLast(({ type }) => STAGES.includes(type)) as Event & { at: number };
  const top = last.type === "watch" && topOf(place.root);
  if (!top) return [];

  // The killed process's snapshot is lost, so we compare the files with the last commit.
  const recorded = new Set(logged.map(({ path }) => resolve(place.root, path)));
  const tree = git(top, ["ls-tree", "-r", "-z", "HEAD"]).stdout.toString().matchAll(COMMITTED);
  const committed = new Map([...tree].map(([, id, name]) => [join(top, name), id]));
  const present = (listWithGit(top) ?? []).map((name) => join(top, name));
  const differences: Difference[] = [];
  for (const path of new Set([...committed.keys(), ...present, ...recorded])) {
    if (timeOfLastChange(path) < last.at - CLOCK_MS) continue;
    const after = versionNow(path, place.store.keep);
    if (isFolder(after?.mode)) continue;
    const id = committed.get(path);
    const before = id ? { id, mode: after?.mode ?? USUAL_MODE } : undefined;
    if (recorded.has(path) || !isSameVersion(before, after))
      differences.push({ path, before, after });
  }
  return recordsOf(differences, place);
}

// A deleted file has no time, so we use its folder's, which the deletion has updated.
function timeOfLastChange(path: string): number {
  return statOf(path, fs.lstatSync)?.ctimeMs ?? timeOfLastChange(dirname(path));
}
