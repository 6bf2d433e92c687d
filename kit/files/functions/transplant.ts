// Rewrites the model's function so that it fits the place of the old one: same form, same indentation.
import { type FoundFunction, indentAt, isDeeper, type Source, skipSpace } from "./source.ts";

export type Placed = FoundFunction & { source: Source; end: number };

const ASYNC = /^async\b */;
const DOCSTRING = /^[rRuU]?"+/;

export function transplant(fresh: Placed, old: Placed): string {
  const piece = (from: number, to: number) => reindented(fresh, old, from, to);
  if (old.form === "def") return piece(fresh.start, fresh.end);

  // A model often writes a method as `function name() {}`. The file's own form has to stay.
  const isAsync = ASYNC.test(piece(fresh.start, fresh.parameters));
  const name = old.source.text.slice(old.start, old.parameters).replace(ASYNC, "");
  const head = isAsync ? `async ${name}` : name;
  const isArrow = old.form === "arrow";
  if (isArrow === (fresh.form === "arrow")) return head + piece(fresh.parameters, fresh.end);

  const signature = piece(fresh.parameters, fresh.signatureEnd);
  const body = piece(fresh.body, fresh.end);
  if (isArrow) return `${head}${signature} => ${body}`;
  const parameters = /^[(<]/.test(signature) ? signature : `(${signature})`;
  return `${head}${parameters} ${body.startsWith("{") ? body : `{ return ${body}; }`}`;
}

// Returns a part of the model's function. Its lines after the first get the file's indentation.
function reindented(fresh: Placed, old: Placed, from: number, to: number): string {
  const [outer, step] = indentationOf(fresh);
  const [fileOuter, fileStep] = indentationOf(old);
  const lines = linesOf(fresh, from, to);
  const inners = lines.slice(1).map((line) => line.match(/^[ \t]*/)?.[0].slice(outer.length) ?? "");
  // We change the size of a step only if every line is a whole number of steps deep.
  const isRegular = step && fileStep && inners.every((inner) => !inner.replaceAll(step, ""));
  const moved = lines.slice(1).map((line, i) => {
    const inner = isRegular ? inners[i].replaceAll(step, fileStep) : inners[i];
    return line.trim() ? fileOuter + inner + line.trimStart() : "";
  });
  return [lines[0], ...moved].join("\n");
}

// A line break inside a string does not start a line here, because indenting it would change the
// string. A Python docstring is the exception.
function linesOf({ source, form, body }: Placed, from: number, to: number): string[] {
  const [docstring = ""] = (form === "def" && DOCSTRING.exec(source.code.slice(body))) || [];
  const lines = [""];
  for (let at = from; at < to; at++) {
    const isInDocstring = at >= body && at < body + docstring.length;
    if ((isInDocstring ? source.text : source.code)[at] === "\n") lines.push("");
    else lines[lines.length - 1] += source.text[at];
  }
  return lines;
}

// Returns the indentation of the function's first line, and how much deeper its body is.
function indentationOf({ source, start, body }: Placed): [string, string] {
  const outer = indentAt(source, start);
  const firstStatement = source.code[body] === "{" ? skipSpace(source.code, body + 1) : body;
  const inner = indentAt(source, firstStatement);
  return [outer, isDeeper(inner, outer) ? inner.slice(outer.length) : ""];
}
