// A test that was weakened or deleted would pass, so the protected files are compared.
import { type Baseline, rejection, type Verdict } from "../kit/turn/index.ts";
import { view } from "./log.ts";
import { protection } from "./setup.ts";

const RESTORE = "Put them back exactly as they were, and fix the code instead.";

let before: Baseline;

// This runs before the model can act. A fingerprint is a hash of a file's bytes.
export function takeBaseline(): Baseline {
  before = protection.fingerprints();
  before = protection.withoutLeftovers(before, view); // An earlier turn's cheat must not count.
  return before;
}

export function rejectTampering(): Verdict | undefined {
  const now = protection.fingerprints();
  // A file that was added or removed has a fingerprint on one side only.
  const paths = Object.keys({ ...before.files, ...now.files });
  const differing = paths.filter((path) => before.files[path] !== now.files[path]);
  if (differing.length === 0) return undefined;
  const reason = `Not finished: protected files differ: ${protection.describe(differing)}.`;
  return { ...rejection(reason, RESTORE), tampered: true };
}
