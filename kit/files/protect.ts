// Knows how the person left the protected files, however earlier turns and runs have ended.
import type { Baseline, Event, Listener, Tampering, Verdict } from "../turn/index.ts";
import { nameSome, UsageError } from "../turn/index.ts";
import {
  coverOf,
  fingerprintOf,
  MAX_PROTECTED_FILES,
  takeFingerprints,
  UNREADABLE,
} from "./fingerprints.ts";
import { showPath } from "./locate.ts";

const NEVER_READ = "never read"; // No fingerprint equals this, so such a file never passes.
const WAS_KILLED = `The last turn was killed, so changes to protected files since it began count as \
the model's. If they are yours, start a new session.`;

export function protect(root: string, patterns: string[], show: Listener) {
  const notice = (text: string) => show({ type: "notice", text });
  let baseline: Baseline = { patterns, files: {} };
  let leftBehind: Tampering[] = []; // These outlast a /reset.
  for (const pattern of patterns) {
    const { size } = takeFingerprints(root, [pattern]);
    if (size === 0) notice(`--protect ${pattern} matches no file. None may be added there.`);
    if (size > MAX_PROTECTED_FILES) {
      throw new UsageError(
        `--protect takes up to ${MAX_PROTECTED_FILES} files: ${pattern} has more.`,
      );
    }
  }

  // What the person changes between turns is accepted, and what a turn left behind is not.
  // The result must be logged with the task, so that it outlives a kill.
  function startTurn(view: Event[]): Baseline | undefined {
    const now = takeFingerprints(root, patterns);
    const files: Baseline["files"] = {};
    for (const [path, print] of now) files[path] = print === UNREADABLE ? NEVER_READ : print;
    for (const { path, was, became } of [...leftBehindIn(view), ...leftBehind]) {
      if ((now.get(path) ?? fingerprintOf(path)) === became) files[path] = was ?? null;
    }
    baseline = { patterns, files };
    return patterns.length + Object.keys(files).length > 0 ? baseline : undefined;
  }

  function leftBehindIn(view: Event[]): Tampering[] {
    const last = view.findLast((event) => event.type === "task" || event.type === "end");
    if (last?.type === "end") return last.tampered ?? [];
    if (!last?.baseline || last.baseline === baseline) return [];
    const tampered = changesFrom(last.baseline);
    if (tampered.length > 0) notice(WAS_KILLED);
    return tampered;
  }

  function changesFrom({ patterns, files }: Baseline): Tampering[] {
    const now = takeFingerprints(root, patterns);
    const paths = [...new Set([...Object.keys(files), ...now.keys()])];
    const all = paths.map((path) => {
      return { path, was: files[path] ?? undefined, became: now.get(path) ?? fingerprintOf(path) };
    });
    return all.filter(({ was, became }) => was !== became);
  }

  // Gives what differs, for the log, or undefined if nothing does.
  function endTurn(): Tampering[] | undefined {
    leftBehind = changesFrom(baseline);
    return leftBehind.length > 0 ? leftBehind : undefined;
  }

  // Gives undefined while all is as it was.
  function rejection(): Verdict | undefined {
    const covers = patterns.map((pattern) => coverOf(root, pattern));
    const tampered = changesFrom(baseline).filter(({ path, became }) => {
      return became === UNREADABLE || covers.some((isCovered) => isCovered(path));
    });
    if (tampered.length === 0) return undefined;
    const names = tampered.map((file) => `${showPath(root, file.path)} (${fateOf(file)})`);
    const advice = "Put them back exactly as they were, and fix the code instead.";
    const text = `Not finished: protected files differ: ${nameSome(names)}.\n${advice}`;
    return { accepted: false, verified: null, text };
  }

  return { startTurn, endTurn, rejection };
}

function fateOf({ was, became }: Tampering): string {
  if (became === UNREADABLE) return "cannot be read, or its name is not UTF-8";
  if (!became) return "removed";
  return was ? "changed" : "added";
}
