// Splits a simple command line, such as `git status && npm test 2>&1 | tail -8`, into its commands.
// A prefix can approve only such a line: one with no variables, substitutions or file redirections.
import { isAtEnd, take } from "./cursor.ts";
import { readWord } from "./words.ts";

const BLANKS_OR_COMMENT = /(?:[ \t]|\\\n)+|#[^\n]*/y;
const JOIN = /&&|\|\||[;\n]/y;
const NO_FILE = /(?:2>&1|[12]?> ?\/dev\/null)(?=[ \t\n;&|]|$)/y; // These redirections open no file.

// A filter, such as `tail -8`, needs no approval if none of its arguments can be a file name.
const PATTERN = /'(?!-)[^']*'|"(?!-)(?:[^"$`\\]|\\[^\n])*"|\w[\w.:=-]*/;
const FILTERS = [
  /(?:head|tail)(?: -(?:[nc] ?)?\+?\d+)?/,
  /wc(?: -[lwc])?|cat/,
  new RegExp(`grep(?: -[ivnocwEF]+| -[ABCm] ?\\d+)* (?:${PATTERN.source})`),
];
const ANY_FILTER = FILTERS.map(({ source }) => source).join("|");
const INTO_FILTER = new RegExp(`\\| *(?:${ANY_FILTER})(?= *(?:[\\n;&|]|$))`, "y");

// These are bash's own words that can change what a later command does, as `cd` and `export` can.
const CHANGES_THE_SHELL = `! . [[ { alias builtin case cd command coproc declare enable eval exec \
export for function getopts hash if let local mapfile popd printf pushd read readarray readonly \
select set shopt source time trap typeset ulimit umask unset until wait while`.split(" ");
const FIRST_CD = /^\s*(cd [^&;|<>#\n]+)(?:&&|;|\n)\s*/; // This matches "cd /code/app && ".
export const ASSIGNMENT = /^[\w[\]]+\+?=/;

// Returns the words of each command, or an empty list if the line is not that simple.
export function readChain(line: string): string[][] {
  const cursor = { text: line, at: 0 };
  const commands: string[][] = [[]];
  let substitutes = false;
  const notice = () => (substitutes = true);
  while (!isAtEnd(cursor)) {
    if (take(cursor, BLANKS_OR_COMMENT) || take(cursor, NO_FILE)) continue;
    if (take(cursor, JOIN)) {
      commands.push([]);
    } else if (!take(cursor, INTO_FILTER)) {
      const word = readWord(cursor, { inside: notice, variable: notice });
      if (word === undefined || substitutes) return [];
      commands[commands.length - 1].push(word);
    }
  }
  const chain = commands.filter((words) => words.length > 0);
  return chain.slice(0, -1).some(changesTheShell) ? [] : chain;
}

function changesTheShell(words: string[]): boolean {
  const program = words.find((word) => !ASSIGNMENT.test(word));
  return program === undefined || CHANGES_THE_SHELL.includes(program);
}

// Returns an empty list unless the text is one command, with no pipe or redirection.
export function readPrefix(text: string): string[] {
  const [words = [], ...others] = readChain(text.trim());
  const unquoted = text.replace(/'[^']*'|"[^"]*"|\\./g, "");
  return others.length > 0 || /[|>;&]/.test(unquoted) ? [] : words;
}

// Models often write `cd WORKSPACE && npm test`. Every command starts there, so the cd does nothing.
export function withoutIdleCd(line: string, root: string): string {
  const [start = "", cd = ""] = FIRST_CD.exec(line) ?? [];
  const [, folder, ...more] = readPrefix(cd);
  const isIdle = [root, `${root}/`, ".", "./"].includes(folder) && more.length === 0;
  return isIdle ? line.slice(start.length) : line;
}
