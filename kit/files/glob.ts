// Turns a glob into a regular expression, by the rules of .gitignore.

// This matches one piece of a glob: an escape, a wildcard, a [set], or a punctuation character.
const PIECE = /\\.|\*\*\/|\*\*$|\*+|\?|\[[^\]]+\]|[^\w\u0080-\uffff]/g;
const ALTERNATIVES = /\{([^{}]*,[^{}]*)\}/;

export function isGlob(path: string): boolean {
  return /[*?[{]/.test(path);
}

// A glob with no slash before its end matches at any depth. A folder is tested with a final "/".
export function globToPattern(glob: string): RegExp {
  const start = glob.slice(0, -1).includes("/") ? "^" : "(^|/)";
  const middle = glob.replace(/^\//, "").replace(PIECE, pieceToPattern);
  const end = glob.endsWith("/") ? "$" : "(?<!/)/?$"; // With this, a/* does not match a/ itself.
  return new RegExp(start + middle + end, "s");
}

function pieceToPattern(piece: string): string {
  if (piece === "**/") return "(.*/)?";
  if (piece === "**") return ".+";
  if (piece.startsWith("*")) return "[^/]*";
  if (piece === "?") return "[^/]";
  if (piece.startsWith("[") && piece.length > 1) return piece.replace("[!", "[^");
  const literal = piece.slice(-1);
  return /\w/.test(literal) ? literal : `\\${literal}`;
}

// Splits "src/**/*.{js,ts}" into the folder "src", and a test for the names of files below it.
// A file also matches if one of its folders does.
export function splitGlob(glob: string): { folder: string; matches: (name: string) => boolean } {
  const parts = glob.replace(/\/+$/, "").split("/");
  const first = parts.findIndex(isGlob);
  const anchor = parts.length > 1 ? "/" : "";
  const globs = expandAlternatives(anchor + parts.slice(first).join("/"));
  const patterns = globs.flatMap((glob) => [globToPattern(glob), globToPattern(`${glob}/**`)]);
  if (!anchor) patterns.push(...globs.map((glob) => globToPattern(`**/${glob}/**`)));
  const folder = first === 0 ? "." : `${parts.slice(0, first).join("/")}/`;
  return { folder, matches: (name) => patterns.some((pattern) => pattern.test(name)) };
}

function expandAlternatives(glob: string): string[] {
  const choices = ALTERNATIVES.exec(glob)?.[1].split(",");
  if (!choices) return [glob];
  return choices.flatMap((choice) => expandAlternatives(glob.replace(ALTERNATIVES, () => choice)));
}
