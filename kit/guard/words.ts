// Reads one word of a shell script as bash does: without its quotes, and noting its substitutions.
import { type Cursor, isAtEnd, take, takeUntil } from "./cursor.ts";

// `inside` reads the commands of a $(…) that has just opened. `ofText` reads those of a `…`.
export type Nested = {
  inside: (cursor: Cursor) => void;
  ofText: (text: string) => void;
  variable?: () => void;
};

// Only a space, a tab and a line break are blanks to bash. A carriage return is a letter.
const UNQUOTED = /[^ \t\n;&|()<>'"\\`$]+/y;
const QUOTED = /[^"\\`$]+/y;
const ESCAPE = /\\.?/sy;
const ARITHMETIC = /\$\(\((?:[^()`$]|\$\w|\([^()`$]*\))*\)\)/y;
const BRACED_VARIABLE = /\$\{[^}`$'"]*\}/y;
const BACKTICKS = /`(?:[^`\\]|\\.)*`?/sy;
const C_STRING = /\$'(?:[^'\\]|\\.)*'?/sy;

// Gives undefined if no word starts here.
export function readWord(cursor: Cursor, nested: Nested): string | undefined {
  const start = cursor.at;
  let word = "";
  while (!isAtEnd(cursor)) {
    const part =
      take(cursor, UNQUOTED) ?? readQuoted(cursor, nested) ?? readSpecial(cursor, nested);
    if (part === undefined) break;
    word += part;
  }
  return cursor.at > start ? word : undefined;
}

function readQuoted(cursor: Cursor, nested: Nested): string | undefined {
  if (take(cursor, /'/y)) return takeUntil(cursor, "'");
  const cString = take(cursor, C_STRING);
  if (cString) return cString.slice(2, -1).replaceAll("\\n", "\n");
  if (!take(cursor, /\$?"/y)) return undefined;
  let text = "";
  while (!isAtEnd(cursor) && !take(cursor, /"/y)) {
    text += take(cursor, QUOTED) ?? readSpecial(cursor, nested);
  }
  return text;
}

// An escape or a substitution, which means the same inside double quotes as outside them.
function readSpecial(cursor: Cursor, nested: Nested): string | undefined {
  const escaped = take(cursor, ESCAPE);
  if (escaped === "\\") return escaped; // At the very end, it escapes nothing.
  if (escaped) return escaped === "\\\n" ? "" : escaped.slice(1);
  const backticks = take(cursor, BACKTICKS);
  if (backticks) {
    nested.ofText(backticks.slice(1, -1).replace(/\\([`\\$])/g, "$1"));
    return "$()";
  }
  if (cursor.text[cursor.at] !== "$") return undefined;
  nested.variable?.();
  const whole = take(cursor, ARITHMETIC) ?? take(cursor, BRACED_VARIABLE);
  if (whole) return whole;
  if (!take(cursor, /\$\(/y)) return take(cursor, /\$/y);
  nested.inside(cursor);
  return "$()";
}

// Substitutions run in the body of a here-document too, unless its delimiter was quoted.
export function readSubstitutions(text: string, nested: Nested): void {
  const cursor = { text, at: 0 };
  while (!isAtEnd(cursor)) {
    if (!take(cursor, /[^\\`$]+/y)) readSpecial(cursor, nested);
  }
}
