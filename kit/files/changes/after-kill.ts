// Finds the changes that a killed turn made, but had no time to record in its log.
import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Event, FileChange } from "../../turn/index.ts";
import { listWithGit } from "../git.ts";
import { CLOCK_MS, statOf } from "../identity.ts";
import type { Difference } from "./differences.ts";
import { type Place, recordsOf } from "./records.ts";
import { topOf } from "./repository.ts";
import { isSameVersion, readVersion } from "./store.ts";

const STAGES = ["task", "attempt", "watch", "changed", "observation", "end"];
const USUAL_MODE = 0o100644;

// Returns undefined if the last turn of these logged events ended normally.
export function findMissed(events: Event[], place: Place): FileChange[] | undefined {
  const lastTurn = events.findLast(({ type }) => ["task", "attempt", "end"].includes(type));
  if (!lastTurn || lastTurn.type === "end") return undefined;
  const last = events.findLast(({ type }) => STAGES.includes(type)) as Event & { at: number };
  const top = last.type === "watch" && topOf(place.root);
  if (!top) return [];

  // The killed process took its snapshot with it, so the files are compared with git's index.
  const records = events.flatMap((event) => (event.type === "changed" ? event.files : []));
  const recorded = new Set(records.map(({ path }) => resolve(place.root, path)));
  const staged = new Map(listWithGit(top)?.map(({ name, id }) => [join(top, name), id]));
  const differences: Difference[] = [];
  for (const path of new Set([...staged.keys(), ...recorded])) {
    if (timeOfLastChange(path) < last.at - CLOCK_MS) continue;
    const stats = statOf(path, fs.lstatSync);
    if (stats?.isDirectory()) continue;
    const id = staged.get(path);
    const before = id ? { id, mode: stats?.mode ?? USUAL_MODE } : undefined;
    const after = stats && readVersion(path, stats, place.store.keep);
    if (recorded.has(path) || !isSameVersion(before, after))
      differences.push({ path, before, after });
  }
  return recordsOf(differences, place);
}

// Deleting a file changes its folder, so the folder's time stands in for a file that is gone.
function timeOfLastChange(path: string): number {
  return statOf(path, fs.lstatSync)?.ctimeMs ?? timeOfLastChange(dirname(path));
}
