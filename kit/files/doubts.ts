// Detects an edit whose `old` text matches, but which would break indentation or join two lines.
import { indentOf, isFilled, type Match } from "./whole-lines.ts";

// With `mayBeShifted`, the edit is still allowed if `old` matches whole lines (whole-lines.ts).
type Doubt = { text: string; mayBeShifted?: boolean };

const DEEPEST_INDENT_CHARS = 500; // Looking further back would be slow in a file of one long line.
const OPENS_A_BLOCK = /[:{([]( +(#|\/\/).*)?$/; // This matches "if (x) {" or "else: # why".
const WHOLE_LINES = "Give whole lines in both old and new, indented as they are in the file.";

export function doubtAbout(text: string, { start, end, fresh }: Match): Doubt | undefined {
  const old = text.slice(start, end);
  const before = text.slice(Math.max(0, start - DEEPEST_INDENT_CHARS), start);
  const left = before.slice(before.lastIndexOf("\n") + 1); // This precedes `old` on its line.
  const next = text[end] ?? "\n";
  const [firstLine, ...laterLines] = fresh.split("\n");
  const later = laterLines.filter(isFilled).map(indentOf);

  if (left !== "" && !isFilled(left) && isFilled(old.split("\n")[0])) {
    const keepsIndent = later.length === 0 && indentOf(firstLine) === indentOf(old);
    if (indentOf(old) !== "" && !keepsIndent) {
      return {
        text: `old has only a part of its line's indentation. ${WHOLE_LINES}`,
        mayBeShifted: true,
      };
    }
    // The model may have indented the later lines of `new` as in the file, or relative to the first
    // line. We refuse the edit if we cannot tell which.
    const oldDepths = old.split("\n").slice(1).filter(Boolean).map(indentOf);
    const isOutside = later.some(
      (indent) => !indent.startsWith(left) && !oldDepths.includes(indent),
    );
    const blockIsEmpty =
      OPENS_A_BLOCK.test(firstLine) && later[0] === left && oldDepths.length === 0;
    const isIndentedTwice = indentOf(old) === "" && indentOf(firstLine) !== "";
    if (isOutside || blockIsEmpty || isIndentedTwice) {
      return { text: `I cannot tell how deep new's lines go. ${WHOLE_LINES}` };
    }
  }

  const losesBreak = old.endsWith("\n") && /[^\n]$/.test(left + fresh);
  const joinsBelow = losesBreak && (next !== "\n" || !isFilled(left + fresh));
  const joinsAbove = old.startsWith("\n") && left !== "" && !(fresh + next).startsWith("\n");
  if (joinsBelow || joinsAbove) {
    return { text: `That would join two lines. ${WHOLE_LINES}`, mayBeShifted: true };
  }
}

// Detects a repeated edit. After "a" has become "a, b", the old text "a" still matches.
export function isMadeAlready(text: string, { start, end, fresh }: Match): boolean {
  const old = text.slice(start, end);
  if (!isFilled(fresh.replace(old, ""))) return false;
  for (let at = fresh.indexOf(old); at >= 0 && at <= start; at = fresh.indexOf(old, at + 1)) {
    if (text.startsWith(fresh, start - at)) return true;
  }
  return false;
}
