// Tracks which lines of a file the model has seen, so that it cannot overwrite text it never read.
import fs from "node:fs";
import type { Event, Sight } from "../turn/index.ts";
import type { Message } from "../wire/index.ts";
import { versionOf } from "./identity.ts";
import type { File } from "./locate.ts";

// A page that a tool has returned. It counts as seen only once a request has included it.
type Given = Omit<Sight, "count"> & { lines: string[] };

export function trackSight() {
  let seen: Sight[] = [];
  let unlogged: Sight[] = [];
  let waiting: Given[] = [];
  let hearsOfRequests = false;

  // Call this after each successful request. It returns the new sights, to be logged.
  function noteCarried(messages: Message[]): Sight[] {
    hearsOfRequests = true;
    const carried = waiting.splice(0).map((page) => sightOf(page, linesCarried(page, messages)));
    seen.push(...carried);
    return [...unlogged.splice(0), ...carried];
  }

  function expectSeen(file: File, before: Buffer | undefined): void {
    // Early days of an earlier release never call `noteCarried`. They never shorten a page either.
    if (!hearsOfRequests) seen.push(...waiting.splice(0).map((page) => sightOf(page)));
    if (!before || before.length === 0) return;
    const version = versionOf(file.real);
    if (knowsAllOf(file.real, version)) return;
    const hasChanged = seen.some((sight) => sight.path === file.real && sight.version !== version);
    const why = hasChanged ? "has changed since you saw it" : "has lines that you have not seen";
    const advice = "Read all of it, and write it in a later reply. Or edit a part of it.";
    throw new Error(`${file.shown} ${why}. ${advice}`);
  }

  // By default, this asks about every line of the file.
  function knowsAllOf(path: string, version: string, first = 1, last = Infinity): boolean {
    const sights = seen.filter((sight) => sight.path === path && sight.version === version);
    let firstUnseen = first;
    for (const { from, count, isLast } of sights.sort((a, b) => a.from - b.from)) {
      if (from > firstUnseen) return false;
      firstUnseen = Math.max(firstUnseen, from + count);
      if (isLast || firstUnseen > last) return true;
    }
    return false;
  }

  // After its own change, the model knows the whole file if it knew it before, or wrote all of it.
  function afterOwnChange(file: File, replacesAll: boolean, change: () => void): void {
    const editOf = replacesAll || !fs.existsSync(file.real) ? undefined : versionOf(file.real);
    change();
    if (editOf && !knowsAllOf(file.real, editOf)) return;
    const version = versionOf(file.real);
    const sight = { path: file.real, version, from: 1, count: 0, isLast: true, editOf };
    seen.push(sight);
    unlogged.push(sight);
  }

  // Rebuilds this state from the events in the context, so a resumed session matches a live one.
  function recall(view: Event[]): void {
    seen = [];
    for (const sight of view.flatMap((event) => (event.type === "seen" ? event.sights : []))) {
      if (!sight.editOf || knowsAllOf(sight.path, sight.editOf)) seen.push(sight);
    }
    unlogged = [];
    waiting = [];
  }

  const give = (page: Given) => void waiting.push(page);
  const paths = () => [...new Set([...seen, ...waiting].map(({ path }) => path))];
  const hasSeenLines = (path: string, first: number, last: number) =>
    knowsAllOf(path, versionOf(path), first, last);
  return { give, paths, hasSeenLines, noteCarried, expectSeen, afterOwnChange, recall };
}

function sightOf({ lines, isLast, ...place }: Given, count = lines.length): Sight {
  return { ...place, count, isLast: isLast && count === lines.length };
}

// Counts the page's lines that the request included. A shortened page keeps its first lines, so a
// binary search finds how many.
function linesCarried({ lines }: Given, messages: Message[]): number {
  let carried = 0;
  let most = lines.length;
  for (let count = most; carried < most; count = Math.ceil((carried + most) / 2)) {
    const text = lines.slice(0, count).join("");
    if (messages.findLast(({ content }) => content.includes(text))) carried = count;
    else most = count - 1;
  }
  return carried;
}
