// Writes the net change of a whole session as text, for `/diff all` and `/diff PATH`.
import { type Changes, locate } from "../files/index.ts";
import { isInside } from "../guard/index.ts";
import type { Event, FileChange } from "../turn/index.ts";
import { netDiffOf, ONE_BY_ONE } from "./net-diff.ts";
import { fateOf } from "./text.ts";
import { changesOf, turnsOf } from "./turns.ts";

// `which` is "all", or the path of a file or a folder.
export function netChange(events: Event[], changes: Changes, which: string): string {
  const { root } = changes;
  const list = changesOf(turnsOf(events));
  const wanted = which === "all" ? "/" : locate(root, which).real;
  const parts: string[] = [];
  for (const [path, chain] of list.files) {
    if (!isInside(wanted, locate(root, path).real)) continue;
    const net = { ...chain[0], after: chain[chain.length - 1].after };
    // After --continue our copies of the files are gone, but the log still has each step's diff.
    const diff = changes.diffOfVersions(net) ?? netDiffOf(chain) ?? oneByOne(chain);
    parts.push(`=== ${path}${fateOf(net)}\n${diff}`.trimEnd());
  }
  const subject = which === "all" ? "any file" : which;
  const { notCovered } = list.facts();
  const nothing = notCovered ? "No change is recorded for" : "This session has not changed";
  if (parts.length === 0) parts.push(`${nothing} ${subject}.`);
  if (notCovered) parts.push(`Not shown: ${notCovered}.`);
  return parts.join("\n");
}

function oneByOne(chain: FileChange[]): string {
  const lines = chain.flatMap(({ diff, note }) => [diff, note]).filter(Boolean);
  return (chain.length > 1 ? [ONE_BY_ONE, ...lines] : lines).join("\n");
}
