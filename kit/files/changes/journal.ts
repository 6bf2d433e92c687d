// Reports changes to files as events, and notices when somebody else edits one of those files.
import { relative, resolve } from "node:path";
import type { Author, Changed, Event, FileChange, Listener } from "../../turn/index.ts";
import { keepTally } from "../../turn/index.ts";
import { type Difference, isOfFolder } from "./differences.ts";
import { recordsOf, versionNamed, withoutDiff } from "./records.ts";
import type { Snapshot } from "./snapshot.ts";
import { fileVersionNow, isSameVersion, type Place, type Version } from "./store.ts";

export type Journal = ReturnType<typeof openJournal>;

export function openJournal(place: Place, listener?: Listener) {
  const tally = keepTally();
  const reported = new Map<string, Version | undefined>(); // This is each file's last version.

  function report(event: Event): void {
    tally.add(event);
    listener?.(event);
  }

  function reportChanges(by: Author, differences: Difference[], more?: Partial<Changed>): void {
    const files = differences.filter((difference) => !isOfFolder(difference));
    for (const { path, after } of files) reported.set(path, after);
    report({ type: "changed", by, files: recordsOf(files, place), ...more });
  }

  // These files return to a version that the log already describes, so they need no diff.
  function reportUndone(by: Author, undone: Difference[], more?: Partial<Changed>): void {
    const files = undone
      .filter((difference) => !isOfFolder(difference))
      .map(({ path, before, after }) => ({ path, before: after, after: before }));
    for (const { path, after } of files) reported.set(path, after);
    const records = files.map((file) => withoutDiff(place.root, file));
    report({ type: "changed", by, files: records, ...more });
  }

  // Reports edits by the user or another program. A file that we reported before gets a diff. Any
  // other file in `known` is only named, because its text is not the agent's work.
  function reportOthersEdits(snapshot?: Snapshot, known: Difference[] = []): void {
    const unrelated = known.filter((file) => !reported.has(file.path) && !isOfFolder(file));
    const files = unrelated.map((file) => withoutDiff(place.root, file));
    if (files.length > 0) report({ type: "changed", by: "others", files });
    const edits = [...reported]
      .map(([path, before]) => ({ path, before, after: versionAt(path, snapshot) }))
      .filter(({ before, after }) => !isSameVersion(before, after));
    if (edits.length > 0) reportChanges("others", edits);
  }

  function versionAt(path: string, snapshot?: Snapshot): Version | undefined {
    const entry = snapshot?.entries.get(relative(snapshot.top, path));
    return entry?.version ?? fileVersionNow(path, place.store.keep);
  }

  function recall(records: FileChange[]): void {
    for (const { path, after } of records)
      reported.set(resolve(place.root, path), versionNamed(after));
  }

  const forget = () => reported.clear();
  return { report, reportChanges, reportUndone, reportOthersEdits, tally, recall, forget };
}
