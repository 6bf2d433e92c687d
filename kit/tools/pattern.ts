// Compiles a search pattern. Regex syntax from other tools is translated to JavaScript or rejected.

const IGNORE_CASE = "(?i)";
const POSIX_CLASS = /\[:(\w+):\]/g;
const ESCAPE = /\\(?:[pP][A-Z]|.)/gs;
const KNOWN_LETTERS = "bBcdDfknpPrsStuvwWx";

const POSIX_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  digit: "0-9",
  lower: "a-z",
  upper: "A-Z",
  punct: "!-\\/:-@\\[-`{-~",
  space: "\\s",
  word: "\\w",
  xdigit: "0-9a-fA-F",
};

// These escapes from grep, Python and Perl are written differently in JavaScript.
const FOREIGN_ESCAPES: Record<string, string> = {
  "\\A": "^",
  "\\Z": "$",
  "\\z": "$",
  "\\h": "[ \\t]",
};

export function readPattern(pattern: string): RegExp {
  const ignoresCase = pattern.startsWith(IGNORE_CASE);
  const source = (ignoresCase ? pattern.slice(IGNORE_CASE.length) : pattern)
    .replace(ESCAPE, translateEscape)
    .replace(POSIX_CLASS, translateClass);
  if (source.includes("\n"))
    throw new Error("A pattern cannot span lines. Search for one of them.");
  const needsUnicode = /\\[pPu]\{/.test(source);
  return new RegExp(source, (ignoresCase ? "i" : "") + (needsUnicode ? "u" : ""));
}

function translateEscape(escaped: string): string {
  if (Object.hasOwn(FOREIGN_ESCAPES, escaped)) return FOREIGN_ESCAPES[escaped];
  const letter = escaped[1];
  if (escaped.length > 2) return `\\${letter}{${escaped[2]}}`; // \pL is short for \p{L}.
  const isUnknown = /[a-z]/i.test(letter) && !KNOWN_LETTERS.includes(letter);
  if (isUnknown) throw new Error(`${escaped} means nothing in a JavaScript regular expression.`);
  return escaped;
}

function translateClass(whole: string, name: string): string {
  if (Object.hasOwn(POSIX_CLASSES, name)) return POSIX_CLASSES[name];
  throw new Error(`${whole} is not supported. Write out its characters.`);
}

// Escapes such as \n and \| may be intended, so the model gets this hint only if nothing matched.
export function hintFor(pattern: string): string {
  if (/\\[nr]/.test(pattern))
    return "\n[Lines are searched one at a time, without their line ends.]";
  if (/\\[|<>]/.test(pattern))
    return "\n[This is a JavaScript pattern: use a|b and \\b, not \\| and \\<.]";
  return "";
}
