// Defines a source file as the function finders see it, with its comments and strings blanked out.

// `code` has the same length as `text`. Comments have become spaces, and every character of a string
// has become a double quote. So a bracket or a line break in `code` is always a real one.
// `closers` maps the index of each opening bracket to the index of its closing bracket. It is
// undefined if the brackets do not balance, and then no function's end is certain.
export type Source = { text: string; code: string; closers?: Map<number, number> };

// The numbers are indexes in the text. What comes before `start`, such as `export`, `static` or a
// decorator, is not part of the function. `end` is undefined if we are not certain of it.
export type FoundFunction = {
  names: string[]; // In `exports.parse = function parseDate`, the function has two names.
  form: "def" | "function" | "method" | "arrow";
  start: number;
  parameters: number;
  signatureEnd: number;
  body: number;
  end?: number;
};

const BRACKET = /[()[\]{}]/g;
const CLOSER_OF: Record<string, string> = { "(": ")", "[": "]", "{": "}" };

export const blankComment = (comment: string) => comment.replace(/[^\n]/g, " ");
export const blankString = (string: string) => '"'.repeat(string.length);

export function pairBrackets(code: string): Source["closers"] {
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: bracket, index } of code.matchAll(BRACKET)) {
    if (bracket in CLOSER_OF) {
      open.push(index);
      continue;
    }
    const opener = open.pop();
    if (opener === undefined || CLOSER_OF[code[opener]] !== bracket) return undefined;
    closers.set(opener, index);
  }
  return open.length === 0 ? closers : undefined;
}

export function startOfLine(text: string, index: number): number {
  return index === 0 ? 0 : text.lastIndexOf("\n", index - 1) + 1;
}

export function endOfLine(text: string, index: number): number {
  const end = text.indexOf("\n", index);
  return end < 0 ? text.length : end;
}

// Returns the index of the next character that is not white space.
export function skipSpace(code: string, index: number): number {
  let at = index;
  while (at < code.length && /\s/.test(code[at])) at++;
  return at;
}

// Returns the indentation of the line that contains `index`.
export function indentAt({ text, code }: Source, index: number): string {
  const start = startOfLine(code, index);
  return text.slice(start, index + 1).match(/^[ \t]*/)?.[0] ?? "";
}

export function isDeeper(indent: string, outer: string): boolean {
  return indent.length > outer.length && indent.startsWith(outer);
}
