// Finds the one place that old means when only its line breaks or its indentation are wrong.
import { findJoined } from "./joined-match.ts";
import { findShifted, type Match } from "./shifted-match.ts";

// `how` tells the model what was forgiven.
export type LooseMatch = Match & { how: string };

type Reading = { old: string; fresh: string; how: string[] };

const LAST_BREAK = /\r?\n[ \t]*$/;
const ESCAPE = /\\./g;
// The \n in print("a\n") is meant as it stands, so this passes over a string in quotes.
const ESCAPE_OR_STRING = /\\.|"""|"(?:[^"\\\n]|\\.){0,200}"|\B'(?:[^'\\\n]|\\.){0,200}'\B/g;
const ESCAPED: Record<string, string> = {
  "\\n": "\n",
  "\\r": "",
  "\\t": "\t",
  '\\"': '"',
  "\\\\": "\\",
};
const UNESCAPED = "with \\n read as a line break";
const TRIMMED = "without its last line break";
const JOINED = "with spaces read as line breaks";
const SHIFTED = "with its indentation shifted";

// Gives undefined if there is no such place, or more than one.
export function findLoosely(text: string, old: string, fresh: string): LooseMatch | undefined {
  for (const reading of readingsOf(old, fresh).flatMap(withoutLastBreak)) {
    const start = text.indexOf(reading.old);
    if (start >= 0) {
      if (text.includes(reading.old, start + 1)) return undefined;
      const end = start + reading.old.length;
      return { start, end, fresh: reading.fresh, how: reading.how.join(" and ") };
    }
    const shifted = findShifted(text, reading.old, reading.fresh);
    if (shifted) return { ...shifted, how: [...reading.how, SHIFTED].join(" and ") };
  }
  const joined = findJoined(text, old, fresh);
  if (joined) return { ...joined, how: JOINED };
}

// A model that puts its closing tag on a line of its own may not mean the line break before it.
function withoutLastBreak(reading: Reading): Reading[] {
  const old = reading.old.replace(LAST_BREAK, "");
  if (old === reading.old || old.trim() === "") return [reading];
  const fresh = reading.fresh.replace(LAST_BREAK, "");
  return [reading, { old, fresh, how: [...reading.how, TRIMMED] }];
}

function readingsOf(old: string, fresh: string): Reading[] {
  const readings: Reading[] = [{ old, fresh, how: [] }];
  if (!old.includes("\\n")) return readings;
  // If only new has real line breaks, it was not escaped, and its backslashes are its own.
  const freshIsRaw = fresh.trim().includes("\n") && !old.trim().includes("\n");
  for (const pattern of [ESCAPE_OR_STRING, ESCAPE]) {
    const decode = (text: string) => text.replace(pattern, (found) => ESCAPED[found] ?? found);
    if (decode(old) === readings.at(-1)?.old) continue;
    readings.push({
      old: decode(old),
      fresh: freshIsRaw ? fresh : decode(fresh),
      how: [UNESCAPED],
    });
  }
  return readings;
}
