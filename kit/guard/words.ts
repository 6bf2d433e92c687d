// Parses one word of a shell script as bash does: removes quotes, and reports each substitution.
import { type Cursor, isAtEnd, take, takeUntil } from "./cursor.ts";

// `inside` parses the commands of a substitution. `variable` is called at each "$" that bash expands.
export type Nested = { inside: (cursor: Cursor) => void; variable?: () => void };

// bash splits words at spaces, tabs and line feeds. A carriage return is an ordinary character.
const UNQUOTED = /[^ \t\n;&|()<>'"\\`$]+/y;
const QUOTED = /[^"\\`$]+/y;
const ESCAPE = /\\.?/sy;
const ARITHMETIC = /\$\(\((?:[^()`$]|\$\w|\([^()`$]*\))*\)\)/y;
const BRACED_VARIABLE = /\$\{[^}`$'"]*\}/y;
const BACKTICKS = /`(?:[^`\\]|\\.)*`?/sy;
const C_STRING = /\$'(?:[^'\\]|\\.)*'?/sy;

// Returns undefined if no word starts at the cursor.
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

// Reads a backslash escape or a substitution. Both can appear inside or outside double quotes.
function readSpecial(cursor: Cursor, nested: Nested): string | undefined {
  const escaped = take(cursor, ESCAPE);
  if (escaped === "\\") return escaped; // At the very end, it escapes nothing.
  if (escaped) return escaped === "\\\n" ? "" : escaped.slice(1);
  const backticks = take(cursor, BACKTICKS);
  if (backticks) {
    nested.inside({ text: backticks.slice(1, -1).replace(/\\([`\\$])/g, "$1"), at: 0 });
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
