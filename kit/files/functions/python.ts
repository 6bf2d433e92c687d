// Finds the functions and methods in Python source. A function ends where its indentation does.
import type { FoundFunction, Source } from "./source.ts";
import * as source from "./source.ts";

const COMMENT_OR_STRING = /#.*|("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\[\s\S]|[^\\\n])*?\2/g;
const DEF = /^(?<indent>[ \t]*)(?:async +)?def +(?<name>[\p{ID_Continue}]+)/gmu;

export function readPython(text: string): Source {
  const blank = (found: string) =>
    found.startsWith("#") ? source.blankComment(found) : source.blankString(found);
  const code = text.replace(COMMENT_OR_STRING, blank);
  // A quote that is left over means that we have misread a string.
  const hasLooseQuote = /["']/.test(text.replace(COMMENT_OR_STRING, ""));
  return { text, code, closers: hasLooseQuote ? undefined : source.pairBrackets(code) };
}

export function findInPython(file: Source): FoundFunction[] {
  return [...file.code.matchAll(DEF)].map(({ 0: header, index, groups = {} }) => {
    const start = index + groups.indent.length;
    const parameters = index + header.length;
    const signatureEnd = endOfStatement(file, parameters);
    const body = source.skipSpace(file.code, signatureEnd);
    const end = file.closers && endOfBlock(file, signatureEnd, groups.indent);
    return { names: [groups.name], form: "def", start, parameters, signatureEnd, body, end };
  });
}

// A statement goes on past a line break inside brackets, or after a backslash.
function endOfStatement({ code, closers }: Source, start: number): number {
  let at = start;
  while (at < code.length && (code[at] !== "\n" || code[at - 1] === "\\")) {
    at = (closers?.get(at) ?? at) + 1;
  }
  return at;
}

function endOfBlock(file: Source, headerEnd: number, outer: string): number | undefined {
  let end = headerEnd;
  while (true) {
    const next = source.skipSpace(file.code, end);
    if (next === file.code.length) return end;
    const indent = source.indentAt(file, next);
    if (outer.startsWith(indent)) return end;
    if (!source.isDeeper(indent, outer)) return undefined; // Tabs and spaces are mixed.
    end = endOfStatement(file, next);
  }
}
