// Decides whether a function that the model wrote may take the place of one in a file.
import type { InFile, Listed, Replacement } from "./functions.ts";
import { indentAt, isDeeper, startOfLine } from "./source.ts";
import { type Placed, transplant } from "./transplant.ts";

const CLASS = /\bclass +([\w$]+)|([\w$]+)\.prototype\b/;
const ACCESSOR = /\b([gs]et) +$|\.(setter|deleter)\s+$/; // As in "get " and "@size.setter".
const LOOK_BACK_CHARS = 200;
const EMPTY_BODY = /^(?:[\s{}.;]|pass)*$/;
const ELLIPSIS_LINE = /^[ \t]*(?:(?:#|\/\/|\/\*) *(?:\.\.\.|…).*|\.\.\. *(?:#.*)?)$/m;

const textOf = ({ source, start, end }: Listed) => source.text.slice(start, end);
const codeOf = ({ source, start, end }: Listed) => source.code.slice(start, end);

// The model may leave out the class. But if it writes `class Cart`, no other class's method matches.
export function isSameFunction({ old, fresh }: Replacement): boolean {
  const hasName = old.names.some((name) => fresh.names.includes(name));
  if (old.language !== fresh.language || !hasName) return false;
  return [classOf, accessorOf].every((of) => of(fresh) === undefined || of(fresh) === of(old));
}

function classOf({ source, start }: Listed): string | undefined {
  const { code } = source;
  let lineStart = startOfLine(code, start);
  let [, declared, prototype] = CLASS.exec(code.slice(lineStart, start)) ?? [];
  const indent = indentAt(source, start);
  while (!prototype && indent !== "" && lineStart > 0) {
    const lineEnd = lineStart - 1;
    lineStart = startOfLine(code, lineEnd);
    const line = code.slice(lineStart, lineEnd);
    if (!/\w/.test(line) || !isDeeper(indent, indentAt(source, lineEnd))) continue;
    [, declared, prototype] = CLASS.exec(line) ?? [];
    break;
  }
  return declared ?? prototype;
}

function accessorOf({ source, start }: Listed): string | undefined {
  const lead = source.code.slice(Math.max(0, start - LOOK_BACK_CHARS), start);
  const [, inJavaScript, inPython] = ACCESSOR.exec(lead) ?? [];
  return inJavaScript ?? inPython;
}

// A model that shows a whole class often writes "..." or only a comment for the other methods.
export function changesNothing({ old, fresh }: Replacement): boolean {
  if (old.end === undefined || fresh.end === undefined) return false;
  const body = fresh.source.code.slice(fresh.body, fresh.end);
  const hasBlock = fresh.form === "def" ? body !== "" : body.startsWith("{");
  if (hasBlock && EMPTY_BODY.test(fresh.form === "def" ? body.replace(/^"+/, "") : body))
    return true;
  return transplant(fresh as Placed, old as Placed) === textOf(old);
}

// Throws the reason if saving these functions would lose code, or could not work.
// `dropped` are the model's other functions, which have no match and so are not saved.
export function expectSafe(replacements: Replacement[], dropped: Listed[]): void {
  for (const replacement of replacements) {
    const [name] = replacement.fresh.names;
    const others = replacements.filter((other) => other !== replacement).map(({ old }) => old);
    const problem = problemOf(replacement, dropped) ?? conflictOf(replacement.old, others);
    if (problem) throw new Error(problem.replace("NAME", () => name));
  }
}

function problemOf({ old, fresh }: Replacement, dropped: Listed[]): string | undefined {
  if (old.end === undefined) return "It is not certain where NAME ends in the file.";
  if (fresh.end === undefined) return "Check the brackets and indentation of your NAME.";
  if (!old.isSeen) return `You have not seen all of NAME as it is now. Read ${old.path}.`;
  if (ELLIPSIS_LINE.test(textOf(fresh)) && !ELLIPSIS_LINE.test(textOf(old))) {
    return 'Your NAME has "..." in place of some lines. Write every line of the function.';
  }
  const isGenerator = ({ source, start, parameters }: Listed) =>
    source.code.slice(start, parameters).includes("*");
  if (isGenerator(old) !== isGenerator(fresh)) return "Do not add or remove the * of NAME.";
  const helper = dropped.find(({ names }) => {
    const isIn = (code: string) => code.split(/[^\p{ID_Continue}$#]/u).includes(names[0]);
    return isIn(codeOf(fresh)) && !isIn(old.source.code);
  });
  if (helper) return `A new function such as ${helper.names[0]} is not saved. Put it inside NAME.`;
}

// A model often adds an example test. It must not replace the real test of the same name.
function conflictOf(old: InFile, others: InFile[]): string | undefined {
  if (others.some(({ path }) => path !== old.path)) return "Rewrite functions of only one file.";
  if (others.includes(old)) return "You wrote two new versions of NAME. Write only one.";
  const isInside = (outer: InFile) => outer.start < old.start && old.start < Number(outer.end);
  if (others.some(isInside)) return "NAME is inside another of your functions. Write only one.";
}
