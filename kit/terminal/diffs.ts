// Draws a diff in colour, either in full or only its first lines.
import { showInvisible } from "../protocol/index.ts";
import type { Screen } from "./screen.ts";
import type { Voice } from "./voices.ts";
import { oneRow } from "./width.ts";

const SHORT_DIFF_LINES = 14;

export function showDiff(screen: Screen, diff: string): void {
  if (diff === "") return;
  for (const line of diff.split("\n")) screen.line(voiceOf(line), showInvisible(line));
}

export function showShortDiff(screen: Screen, diff: string): void {
  const lines = diff.split("\n");
  for (const line of lines.slice(0, SHORT_DIFF_LINES)) {
    screen.line(voiceOf(line), oneRow(`  ${showInvisible(line)}`));
  }
  const more = lines.length - SHORT_DIFF_LINES;
  if (more > 0) screen.line("note", `  … and ${more} more lines`);
}

function voiceOf(line: string): Voice {
  if (line.startsWith("+")) return "added";
  if (line.startsWith("-")) return "error";
  if (line.startsWith("=== ")) return "question";
  return "note";
}
