// Splits a shell line into its simple commands, well enough to tell running a word from quoting it.

const WORD = /(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s'"\\;&|()`<>])+/s;
const TOKEN = new RegExp(`#[^\\n]*|${WORD.source}|>[>|&]?|[;&|()\`\\n]`, "gs");
const SEPARATOR = /^[;&|()`\n]$/;
const QUOTING = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\\n|\\(.)/gs;
const SUBSTITUTION = /\$\((.*)\)|`(.*)`/s; // runs even inside double quotes
const HERE_DOCUMENT = /^((?:cat|tee)\s[^|\n]*<<-?\s*["']?(\w+)["']?[^|\n]*)\n[\s\S]*?^\t*\2$/gm; // only text

export function splitCommands(line: string): string[][] {
  const commands: string[][] = [[]];
  const nested: string[][] = [];
  for (const [token] of line.replace(HERE_DOCUMENT, "$1").matchAll(TOKEN)) {
    if (token.startsWith("#")) continue;
    const inner = !token.startsWith("'") && SUBSTITUTION.exec(token);
    if (inner) nested.push(...splitCommands(inner[1] ?? inner[2]));
    if (SEPARATOR.test(token)) commands.push([]);
    else commands.at(-1)?.push(token.replace(QUOTING, "$1$2$3"));
  }
  return [...commands, ...nested].map((words) => words.filter(Boolean));
}
