// Compares every two days for the compare page, with the same code as `npm run diff`.
import { basename, join } from "node:path";
import * as drift from "../../../lab/drift/compare.ts";
import { DAYS, dayFolder, oneFileOf } from "../../../lab/harness/course.ts";
import type { DiffRow, FileDiff, Version } from "../data.ts";
import { highlightFile } from "./highlight.ts";

// This matches "@@ -12,5 +14,7 @@". It captures the next line's number in the old and new file.
const HUNK_HEADER = /^@@ -(\d+)\S* \+(\d+)/;

const COMPARE: Record<Version, (from: number, to: number) => FileDiff[]> = {
  folder(from, to) {
    return drift.compareDays(from, to).map((diff) => {
      return withColours(diff, join(dayFolder(from), diff.name), join(dayFolder(to), diff.name));
    });
  },
  "one-file"(from, to) {
    const [old, fresh] = [oneFileOf(from), oneFileOf(to)];
    const diff = drift.compareFiles(`${basename(old)} → ${basename(fresh)}`, old, fresh);
    return diff ? [withColours(diff, old, fresh)] : [];
  },
};

// Each comparison is a file of its own, so a visitor downloads only the one that they choose.
export function makeComparisons(): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [version, compare] of Object.entries(COMPARE)) {
    for (const from of DAYS) {
      for (const to of DAYS) {
        files[`public/diffs/${version}-${from}-${to}.json`] = JSON.stringify(compare(from, to));
      }
    }
  }
  return files;
}

// Whole files are highlighted, because a diff's lines may start in the middle of a string.
function withColours(diff: drift.FileDiff, oldPath: string, freshPath: string): FileDiff {
  const [old, fresh] = [highlightFile(oldPath), highlightFile(freshPath)];
  const rows: DiffRow[] = [];
  let [oldNumber, freshNumber] = [0, 0];
  for (const line of diff.lines) {
    const header = HUNK_HEADER.exec(line);
    if (header) {
      [oldNumber, freshNumber] = [Number(header[1]), Number(header[2])];
      if (rows.length > 0) rows.push({ type: "gap" });
    } else if (line.startsWith("-")) {
      rows.push({ type: "removed", number: oldNumber, tokens: old[oldNumber - 1] });
      oldNumber++;
    } else if (line.startsWith("+") || line.startsWith(" ")) {
      const type = line.startsWith("+") ? "added" : "same";
      rows.push({ type, number: freshNumber, tokens: fresh[freshNumber - 1] });
      freshNumber++;
      if (type === "same") oldNumber++;
    }
  }
  let status: FileDiff["status"] = "changed";
  if (old.length === 0) status = "new";
  if (fresh.length === 0) status = "deleted";
  return { name: diff.name, status, added: diff.added, removed: diff.removed, rows };
}
