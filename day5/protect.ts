// A model can make the check pass by weakening a test. So we detect any change to a protected file.
import { type Baseline, rejection, type Verdict } from "../kit/turn/index.ts";
import { view } from "./log.ts";
import { protection } from "./setup.ts";

const RESTORE = "Put them back exactly as they were, and fix the code instead.";

let before: Baseline;

// This runs before the model can act. It records a fingerprint (a hash) of each protected file.
export function takeBaseline(): Baseline {
  before = protection.fingerprints();
  before = protection.withoutLeftovers(before, view); // Never trust the model's earlier edits.
  return before;
}

export function rejectTampering(): Verdict | undefined {
  const now = protection.fingerprints();
  // A file that was added or deleted is in only one of the two lists.
  const paths = Object.keys({ ...before.files, ...now.files });
  const differing = paths.filter((path) => before.files[path] !== now.files[path]);
  if (differing.length === 0) return undefined;
  const reason = `Not finished: protected files differ: ${protection.describe(differing)}.`;
  return { ...rejection(reason, RESTORE), tampered: true };
}
