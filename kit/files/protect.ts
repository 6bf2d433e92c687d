// Enforces --protect. It keeps a baseline: the protected files' fingerprints as the user left them.
import { join, relative } from "node:path";
import { isInside } from "../guard/index.ts";
import { Refusal } from "../protocol/index.ts";
import type { Baseline, Event, Listener, Tampering, Verdict } from "../turn/index.ts";
import { nameSome, UsageError } from "../turn/index.ts";
import {
  coverOf,
  fingerprintOf,
  MAX_PROTECTED_FILES,
  takeFingerprints,
  UNREADABLE,
} from "./fingerprints.ts";
import { isGlob } from "./glob.ts";
import { type File, fullPath, locate, showPath } from "./locate.ts";

export type Protection = ReturnType<typeof protect>;

const NEVER_READ = "never read"; // No fingerprint equals this, so such a file never passes.
const LEAVE_IT = "Do not change or add it with a command either: your answer would be rejected.";
const WAS_KILLED = `The last turn was killed, and protected files have changed since it began. \
These changes count as the model's. If you made them, start a new session.`;

export function protect(root: string, patterns: string[], show: Listener) {
  const notice = (text: string) => show({ type: "notice", text });
  let baseline: Baseline = { root, patterns, files: {} };
  let leftBehind: Tampering[] = []; // These are remembered even after /reset.
  for (const pattern of patterns) {
    const { size } = takeFingerprints(root, [pattern]);
    if (size === 0) notice(`--protect ${pattern} matches no file. The model may not add one.`);
    if (size > MAX_PROTECTED_FILES) {
      const problem = `--protect ${pattern} matches over ${MAX_PROTECTED_FILES} files.`;
      throw new UsageError(`${problem} Use a narrower pattern.`);
    }
  }

  function fingerprints(): Baseline {
    return { root, patterns, files: Object.fromEntries(takeFingerprints(root, patterns)) };
  }

  // Builds this turn's baseline. It accepts the user's edits between turns, but not the changes
  // that an earlier turn left behind. Log it with the task, so that it survives a kill.
  function withoutLeftovers(now: Baseline, view: Event[]): Baseline {
    const files = { ...now.files };
    for (const path in files) if (files[path] === UNREADABLE) files[path] = NEVER_READ;
    const leftovers = [...leftBehindIn(view), ...leftBehind].filter(({ path, became }) => {
      return (now.files[path] ?? fingerprintOf(path)) === became;
    });
    const covers = patterns.map((pattern) => coverOf(root, pattern));
    const isCovered = ({ path }: Tampering) => covers.some((test) => test(path));
    for (const { path, was } of leftovers.filter(isCovered)) {
      if (was) files[path] = was;
      else delete files[path];
    }
    baseline = { ...now, files, unwatched: leftovers.filter((file) => !isCovered(file)) };
    return baseline;
  }

  function leftBehindIn(view: Event[]): Tampering[] {
    const last = view.findLast((event) => event.type === "task" || event.type === "end");
    const logged = view.findLast((event) => event.type === "task")?.baseline;
    // The folder may have been renamed since.
    const oldRoot = logged?.root ?? root;
    const here = (path: string) =>
      isInside(oldRoot, path) ? join(root, relative(oldRoot, path)) : path;
    const moved = (files: Tampering[] = []) =>
      files.map((file) => ({ ...file, path: here(file.path) }));
    if (last?.type === "end") return moved(last.tampered);
    if (!logged) return [];
    const files = Object.entries(logged.files).map(([path, print]) => [here(path), print]);
    const unwatched = moved(logged.unwatched);
    const tampered = changesFrom({ ...logged, files: Object.fromEntries(files), unwatched });
    if (tampered.length > 0) notice(WAS_KILLED);
    return tampered;
  }

  function changesFrom({ patterns, files, unwatched = [] }: Baseline): Tampering[] {
    const now = takeFingerprints(root, patterns);
    const paths = [...new Set([...Object.keys(files), ...now.keys()])];
    const watched = paths.map((path) => ({ path, was: files[path], became: now.get(path) }));
    const others = unwatched.map((file) => ({ ...file, became: fingerprintOf(file.path) }));
    return [...watched, ...others].filter(({ was, became }) => was !== became);
  }

  // Returns the protected files that differ from the baseline, or undefined if there are none.
  function endTurn(): Tampering[] | undefined {
    leftBehind = changesFrom(baseline);
    return leftBehind.length > 0 ? leftBehind : undefined;
  }

  // Returns a text such as "a.test.js (changed), b.test.js (removed)".
  function describe(paths: string[]): string {
    const wanted = new Set(paths);
    const tampered = changesFrom(baseline).filter(({ path }) => wanted.has(path));
    return nameSome(tampered.map((file) => `${showPath(root, file.path)} (${fateOf(file)})`));
  }

  // We can refuse a file tool in advance, but not a command, so the gate also compares the files. A
  // protected file that a command has changed may be written, so that the model can restore it.
  function refuseIfProtected({ named, real, shown }: File): void {
    const paths = [fullPath(root, named), real];
    const isCovered = patterns.some((pattern) => {
      const isBehindLink = !isGlob(pattern) && isInside(locate(root, pattern).real, real);
      return isBehindLink || paths.some(coverOf(root, pattern));
    });
    const watched = paths.find((path) => path in baseline.files) ?? real;
    const isUntouched = isCovered && fingerprintOf(watched) === baseline.files[watched];
    if (isUntouched) throw new Refusal(`${shown} is protected. ${LEAVE_IT}`);
  }

  // Only code from an earlier release calls these two functions.
  const startTurn = (view: Event[]) => withoutLeftovers(fingerprints(), view);
  function rejection(): Verdict | undefined {
    const names = describe(changesFrom({ ...baseline, unwatched: [] }).map(({ path }) => path));
    const text = `Not finished: protected files differ: ${names}.\nPut them back exactly as they were.`;
    return names ? { accepted: false, verified: null, text } : undefined;
  }

  return {
    fingerprints,
    withoutLeftovers,
    describe,
    refuseIfProtected,
    endTurn,
    startTurn,
    rejection,
  };
}

function fateOf({ was, became }: Tampering): string {
  if (became === UNREADABLE) return "cannot be read, or its name is not UTF-8";
  if (!became) return "removed";
  return was ? "changed" : "added";
}
