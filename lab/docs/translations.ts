// Ties each Chinese page to the English prose that it was last brought up to date with.
import { createHash } from "node:crypto";
import { DAYS, EXTRAS } from "../harness/course.ts";

// This maps each Chinese page to its English one.
export const TRANSLATIONS = new Map([
  ["docs/zh/README.md", "README.md"],
  ...DAYS.map((day): [string, string] => [`docs/zh/day${day}.md`, `docs/day${day}.md`]),
  ...EXTRAS.map((name): [string, string] => [`docs/zh/${name}.md`, `docs/${name}.md`]),
]);

// This line ends the Chinese page, and Markdown does not show it.
export function stampFor(englishProse: string): string {
  const digest = createHash("sha256").update(englishProse).digest("hex").slice(0, 12);
  return `[//]: # (English: ${digest})`;
}
