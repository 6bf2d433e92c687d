// Ties each Chinese page to the English prose that it was last brought up to date with.
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../harness/course.ts";

const NAMES = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));

// This maps each Chinese page to its English one.
export const TRANSLATIONS = new Map([
  ["docs/zh/README.md", "README.md"],
  ...NAMES.map((name): [string, string] => [`docs/zh/${name}`, `docs/${name}`]),
]);

// This line ends the Chinese page, and Markdown does not show it.
export function stampFor(englishProse: string): string {
  const digest = createHash("sha256").update(englishProse).digest("hex").slice(0, 12);
  return `[//]: # (English: ${digest})`;
}
