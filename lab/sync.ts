// npm run sync [-- REF]: carries what changed in each day since REF (HEAD) into the later days.
import { ROOT, refuse } from "./course.ts";
import { carry } from "./drift/carry.ts";
import { findDrift } from "./drift/find.ts";

try {
  const { changed, conflicts } = carry(ROOT, process.argv[2] ?? "HEAD");
  for (const path of changed) console.log(`carried   ${path}`);
  for (const path of conflicts) console.log(`CONFLICT  ${path}: settle it, and run sync again`);
  const drift = conflicts.length > 0 ? [] : findDrift(ROOT);
  console.log(drift.join("\n") || (conflicts.length > 0 ? "" : "The days are in step."));
  process.exitCode = conflicts.length + drift.length > 0 ? 1 : 0;
} catch (error) {
  refuse((error as Error).message);
}
