// Finds old where the model has run its lines together, with a space for each line break.
import type { Match } from "./shifted-match.ts";

const MAX_WORDS = 200;
const INDENT = /^[ \t]*/;
// The text is bytes, and trim() would take the last byte of "à" for a space.
const OUTER_SPACE = /^[ \t\r\n]+|(?<![ \t\r\n])[ \t\r\n]+$/g;

// Gives undefined unless there is exactly one such place, and it is clear where new's lines end.
export function findJoined(text: string, old: string, fresh: string): Match | undefined {
  if (old.includes("\n")) return undefined;
  const words = trimmed(old).split(" ");
  if (words.length < 2 || words.length > MAX_WORDS || words.includes("")) return undefined;
  const literals = words.map((word) => word.replace(/\W/g, "\\$&"));
  const [match, another] = text.matchAll(new RegExp(literals.join("(?: |\\n[ \\t\\n]*)"), "g"));
  if (!match || another || !match[0].includes("\n")) return undefined;

  const [found] = match;
  const hasOwnLines = trimmed(fresh).includes("\n");
  const laidOut = hasOwnLines ? fresh : withOneLineChanged(found.split("\n"), trimmed(fresh));
  if (laidOut === undefined) return undefined;
  return { start: match.index, end: match.index + found.length, fresh: laidOut };
}

// Here new is run together too. If it differs in just one line, the others can stay as they are.
function withOneLineChanged(lines: string[], fresh: string): string | undefined {
  const filled = [...lines.keys()].filter((n) => trimmed(lines[n]) !== "");
  const readings: string[] = [];
  for (const changed of filled) {
    const before = filled.filter((n) => n < changed).map((n) => `${trimmed(lines[n])} `);
    const after = filled.filter((n) => n > changed).map((n) => ` ${trimmed(lines[n])}`);
    const head = before.join("");
    const tail = after.join("");
    if (!fresh.startsWith(head) || !fresh.endsWith(tail)) continue;
    const middle = fresh.slice(head.length, fresh.length - tail.length);
    if (middle === "") continue;
    const reading = [...lines];
    reading[changed] = INDENT.exec(lines[changed])?.[0] + middle;
    readings.push(reading.join("\n"));
  }
  return readings.length === 1 ? readings[0] : undefined;
}

function trimmed(text: string): string {
  return text.replace(OUTER_SPACE, "");
}
