// Picks the imports in the model's code block that its new function needs and the file lacks.
import { endOfLine, type Source, startOfLine } from "./source.ts";

const PYTHON_FROM = /^(from [\w.]+ import )(\([^)]*\)|.+)/gm; // from os import path, sep
const PYTHON_IMPORT = /^(import )([\w., ]+)$/gm; // import os, re
// This matches `import a, { b } from 'm'` and `const { a } = require('m')`.
const JAVASCRIPT_IMPORT =
  /^(import (?:type )?|const |let |var )([\w$*, ]*(?:\{[^{}]*\})?)( from "+;?| = require\("+\)[\w.]*;? *$)/gm;
// This matches "os.path", "numpy as np" and "a: b". The group is the name that the code can use.
const ITEM = /(?:type )?(?:[\w$.*]+(?: as |: ))?([\w$.]+)/g;
const DECLARES = "(?:def|class|function|const|let|var|type|interface|enum)";
const FIRST_STATEMENT = /^(?![rRuU]?"+;? *$|from __future__ )[^\s)]/m; // It follows any docstring.
const STAYS_ON_TOP = /^#!|^#.*coding[:=]/;

// Each statement here imports one name, so that we can add only the names that are missing.
type Import = { name: string; statement: string };

// Returns the import statements to add. `user` is the code of the function that will be saved.
export function missingImports(block: Source, user: string, file: Source): string[] {
  const present = importsIn(file).map(({ name }) => name);
  const missing = importsIn(block).filter(({ name }) => {
    const word = `(?<![\\w$.])${name.replace(/[$.]/g, "\\$&")}(?![\\w$])`;
    const declaration = `^(?:(?:\\w+ )*${DECLARES} [^=(\\n]*${word}|${word} *[:=])`;
    if (present.includes(name) || new RegExp(declaration, "m").test(file.code)) return false;
    return new RegExp(word).test(user);
  });
  return missing.map(({ statement }) => statement);
}

// An indented import belongs to one function, so we look only at the top level.
function importsIn({ text, code }: Source): Import[] {
  const patterns = [PYTHON_FROM, PYTHON_IMPORT, JAVASCRIPT_IMPORT];
  const found = patterns.flatMap((pattern) => [...code.matchAll(pattern)]);
  return found.flatMap(({ 1: start, 2: list, 3: ending = "", index }) => {
    const listEnd = index + start.length + list.length;
    const module = text.slice(listEnd, listEnd + ending.trimEnd().length);
    return [...list.matchAll(ITEM)].map(({ 0: item, 1: name, index: at }) => {
      const isInBraces = list.lastIndexOf("{", at) >= 0;
      return { name, statement: start + (isInBraces ? `{ ${item} }` : item) + module };
    });
  });
}

// New imports go above the first statement, and above the comment that belongs to it.
export function placeForImports({ text, code }: Source): number {
  let place = FIRST_STATEMENT.exec(code)?.index ?? 0;
  while (place > 0) {
    const start = startOfLine(code, place - 1);
    const line = text.slice(start, endOfLine(code, start));
    const isComment = line.trim() !== "" && code.slice(start, place).trim() === "";
    if (!isComment || STAYS_ON_TOP.test(line)) break;
    place = start;
  }
  // If we have stopped at a blank line inside a /* comment */, an import there would be lost.
  const isInComment = text.lastIndexOf("/*", place - 1) > text.lastIndexOf("*/", place - 1);
  return place > 0 && isInComment ? (FIRST_STATEMENT.exec(code)?.index ?? 0) : place;
}
