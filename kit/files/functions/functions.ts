// Lists the functions in a file or a code block, and builds the edits that replace one with another.
import fs from "node:fs";
import { extname } from "node:path";
import { statOf } from "../identity.ts";
import { showPath } from "../locate.ts";
import { countOf } from "../text.ts";
import type { Workspace } from "../workspace.ts";
import { missingImports, placeForImports } from "./imports.ts";
import { findInJavaScript } from "./javascript.ts";
import { readJavaScript } from "./javascript-text.ts";
import { findInPython, readPython } from "./python.ts";
import { endOfLine, type FoundFunction, type Source, startOfLine } from "./source.ts";
import { type Placed, transplant } from "./transplant.ts";

export type Language = "python" | "javascript";
export type Listed = FoundFunction & { source: Source; language: Language };
export type InFile = Listed & { path: string; isSeen: boolean };
export type Replacement = { old: InFile; fresh: Listed };
export type EditArgs = { path: string; old: string; new: string };

const MAX_SOURCE_BYTES = 1_000_000;
const JAVASCRIPT_FILE = /^\.([cm]?[jt]s|[jt]sx)$/; // TypeScript is read in the same way.

export function functionsIn(written: string, language: Language): Listed[] {
  // edit_file matches text in any line endings, and leaves a byte order mark alone.
  const text = written.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const source = language === "python" ? readPython(text) : readJavaScript(text);
  const found = language === "python" ? findInPython(source) : findInJavaScript(source);
  return found.map((one) => ({ ...one, source, language }));
}

// Returns the functions of every file that the model has seen. It may not have seen all their lines.
export function functionsSeen(workspace: Workspace): InFile[] {
  return workspace.pathsSeen().flatMap((real) => {
    const stats = statOf(real);
    const language = extname(real) === ".py" ? "python" : "javascript";
    const isSource = language === "python" || JAVASCRIPT_FILE.test(extname(real));
    if (!isSource || !stats?.isFile() || stats.size > MAX_SOURCE_BYTES) return [];
    return functionsIn(fs.readFileSync(real, "utf8"), language).map((one) => ({
      ...one,
      path: showPath(workspace.root, real),
      get isSeen() {
        const lineOf = (index: number) => countOf("\n", one.source.text.slice(0, index)) + 1;
        return workspace.hasSeenLines(real, lineOf(one.start), lineOf(one.end ?? one.start));
      },
    }));
  });
}

// A function inside another one is saved as a part of the outer function.
export function outermost<One extends Listed>(all: One[]): One[] {
  const contains = (outer: One, inner: One) =>
    outer.source === inner.source && outer.start < inner.start && inner.start < Number(outer.end);
  return all.filter((inner) => !all.some((outer) => contains(outer, inner)));
}

// Returns the arguments for edit_file: first any new imports, and then each function of one file.
export function editsFor(replacements: Replacement[]): EditArgs[] {
  const statements = replacements.flatMap(({ old, fresh }) =>
    missingImports(fresh.source, fresh.source.code.slice(fresh.start, fresh.end), old.source),
  );
  const [{ old: file }] = replacements;
  const place = placeForImports(file.source);
  const imports = [...new Set(statements)].map((statement) => `${statement}\n`).join("");
  const edits = imports ? [editOf(file, place, place, imports)] : [];
  for (const { old, fresh } of replacements) {
    const fitted = transplant(fresh as Placed, old as Placed);
    edits.push(editOf(old, old.start, Number(old.end), fitted));
  }
  return edits;
}

// edit_file needs an `old` text that appears only once, so we quote as many lines as that takes.
function editOf({ path, source }: InFile, start: number, end: number, fresh: string): EditArgs {
  const { text } = source;
  let from = startOfLine(text, start);
  let to = start === end ? endOfLine(text, end) : end;
  const quoted = () => text.slice(from, to);
  while (text.indexOf(quoted()) !== text.lastIndexOf(quoted())) {
    if (to < text.length) to = endOfLine(text, to + 1);
    else from = startOfLine(text, from - 1);
  }
  return { path, old: quoted(), new: text.slice(from, start) + fresh + text.slice(end, to) };
}
