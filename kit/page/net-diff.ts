// Joins the diffs of one file's changes into a single diff, from its first version to its last. The
// log has no full copy of the file, so we rebuild both versions from the lines in the diffs.
import { diff } from "../files/index.ts";
import type { FileChange } from "../turn/index.ts";

type Line = { text: string };

export const ONE_BY_ONE =
  "These changes cannot be joined into one diff, so here they are in order.";

const HUNK_START = /^@@ -\d+(?:,\d+)? \+(\d+)(,0)?/; // This matches "@@ -4,5 +4,6 @@".
const UNSEEN = "\0"; // A line that no diff shows is represented by this and its line number.

// Returns undefined if a diff is missing, or if the file changed between two of them.
export function netDiffOf(chain: FileChange[]): string | undefined {
  const isWhole = chain.every(({ before, diff, note }, i) => {
    return diff !== undefined && !note && (i === 0 || before === chain[i - 1].after);
  });
  if (!isWhole) return undefined;
  if (chain.length === 1) return chain[0].diff;

  const first: Line[] = [];
  const current: Line[] = [];
  function reach(count: number): void {
    while (current.length < count) {
      first.push({ text: UNSEEN + first.length });
      current.push(first[first.length - 1]);
    }
  }

  for (const change of chain) {
    let position = 0;
    for (const row of String(change.diff).split("\n")) {
      const hunk = HUNK_START.exec(row);
      if (hunk) position = Number(hunk[1]) - (hunk[2] ? 0 : 1);
      if (row.startsWith("+")) {
        reach(position);
        current.splice(position, 0, { text: row.slice(1) });
        position++;
      } else if (row.startsWith("-") || row.startsWith(" ")) {
        reach(position + 1);
        current[position].text = row.slice(1); // `first` shares this object, so it is filled too.
        if (row.startsWith("-")) current.splice(position, 1);
        else position++;
      }
    }
  }
  const [before, after] = [first, current].map((lines) => {
    return Buffer.from(lines.map(({ text }) => `${text}\n`).join(""));
  });
  const rows = diff(before, after).text.split("\n");
  // If lines were moved past text that no diff shows, git may see that text as the part that moved.
  if (rows.some((row) => row.includes(UNSEEN) && !row.startsWith(" "))) return undefined;
  return rows.filter((row) => !row.includes(UNSEEN)).join("\n") || undefined;
}
