// Picks the imports in the model's code block that its new function needs and the file lacks.
import { endOfLine, type Source, startOfLine } from "./source.ts";

// In each pattern, `list` is the comma-separated part that names what is imported.
const IMPORTS = [
  /^[ \t]*from [\w.]+ import (?:\((?<list>[^)]*)\)|(?<bare>.+))/gm, // from os import path, sep
  /^[ \t]*import (?<list>[\w., ]+)$/gm, // import os, re
  /^import (?:type )?(?:\{(?<list>[^}]*)\}|(?<bare>[\w$* ]+)) from "+;?/gm, // import { a } from "b"
  /^(?:const|let|var) (?:\{(?<list>[^}]*)\}|(?<bare>[\w$]+)) = require\("+\)[\w.]*;? *$/gm,
];
const DECLARES = "(?:def|class|function|const|let|var|import|type|interface|enum)";
const FIRST_STATEMENT = /^(?![rRuU]?"+;? *$|from __future__ )\S/m; // It follows any docstring.
const STAYS_ON_TOP = /^#!|^#.*coding[:=]/;

type Import = { before: string; items: string[]; after: string };

// Returns the import statements to add. `users` is the code of the functions that will be saved.
export function missingImports(block: Source, users: string, file: Source): string[] {
  const present = importsIn(file).flatMap(({ items }) => items.map(nameOf));
  function isMissing(item: string): boolean {
    const name = nameOf(item);
    const word = `(?<![\\w$.])${name.replaceAll("$", "\\$")}(?![\\w$])`;
    const declaration = new RegExp(
      `^(?:(?:\\w+ )*${DECLARES} [^=(\\n]*${word}|${word} *[:=])`,
      "m",
    );
    if (!name || present.includes(name) || declaration.test(file.code)) return false;
    return new RegExp(word).test(users);
  }
  // An indented import is inside a function, so it is saved with that function or not at all.
  const topLevel = importsIn(block).filter(({ before }) => /^\S/.test(before));
  return topLevel.flatMap(({ before, items, after }) => {
    const missing = items.filter(isMissing);
    return missing.length > 0 ? before + missing.join(", ") + after : [];
  });
}

function importsIn({ text, code }: Source): Import[] {
  const found = IMPORTS.flatMap((pattern) => [...code.matchAll(pattern)]);
  return found.map(({ 0: statement, index, groups = {} }) => {
    const list = (groups.list ?? groups.bare).trim();
    const listStart = index + statement.search(/\b(import|const|let|var) /) + "let".length;
    const start = code.indexOf(list, code.indexOf(" ", listStart));
    const after = text.slice(start + list.length, index + statement.trimEnd().length);
    const items = list.split(",").map((item) => item.trim());
    return { before: text.slice(index, start), items, after };
  });
}

// Returns the name that an import gives: "np" for "numpy as np", and "os" for "os.path".
function nameOf(item: string): string {
  return /([\w$]+)(?:\.[\w.]+)?$/.exec(item)?.[1] ?? "";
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
