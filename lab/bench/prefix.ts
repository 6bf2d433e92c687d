// Counts the requests that extend the one before, which is what lets a provider's cache hit.
import type { Request } from "./run.ts";

export type Prefixes = { pairs: number; extended: number; compactions: number };

export function countPrefixes(requests: Pick<Request, "body" | "isSummary">[]): Prefixes {
  const counts: Prefixes = { pairs: 0, extended: 0, compactions: 0 };
  let previous: Buffer | undefined;
  for (const { body, isSummary } of requests) {
    if (isSummary) counts.compactions++;
    else if (previous) {
      counts.pairs++;
      if (isExtension(previous, body)) counts.extended++;
    }
    previous = isSummary ? undefined : body; // a compaction is meant to change the prefix
  }
  return counts;
}

// Without its new messages, the later request must be the earlier one, options and all.
function isExtension(earlier: Buffer, later: Buffer): boolean {
  const before = JSON.parse(String(earlier));
  const after = JSON.parse(String(later));
  const added = after.messages.splice(before.messages.length);
  return added.length > 0 && JSON.stringify(after) === JSON.stringify(before);
}
