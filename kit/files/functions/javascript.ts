// Finds the named functions, methods and arrow functions in JavaScript or TypeScript source.
// A function's end is certain only if its brackets and its indentation both point to the same place.
import type { FoundFunction, Source } from "./source.ts";
import { endOfLine, indentAt, isDeeper, skipSpace, startOfLine } from "./source.ts";

const NAME = "#?[\\p{ID_Continue}$]+";
const WORDS = "export|default|const|let|var|static|public|private|protected|readonly|override";
const LEAD = `^[ \\t]*(?:(?:${WORDS}|get|set) +)*`;
const FUNCTION = `function\\b[ *]*(?<own>${NAME})? *(?=[(<])`;
const TYPE = ":(?:[^=\\n]|=>)+";
// This matches `const a: Type =`, `A.prototype.a =` and `a:`.
const ASSIGNED = `(?:[\\w$.]+ = )*(?:[\\w$]+\\.)*(?<name>${NAME})(?:(?:${TYPE})? *=(?![=>])|(?<isProperty>:))\\s*`;
const NOT_A_METHOD = "(?!(?:if|for|while|switch|catch|with|function|return|async)\\b)";

// Each pattern ends where the function's parameters start. `head` is where the function starts.
const HEADERS = Object.entries({
  function: `${LEAD}(?:${ASSIGNED})?(?<head>(?:async +)?${FUNCTION})`,
  arrow: `${LEAD}${ASSIGNED}(?<head>(?:async\\b *)?)(?=[(<]|${NAME} *=>)`,
  method: `${LEAD}(?<head>(?:async +)?(?:\\* *)?${NOT_A_METHOD}(?<name>${NAME}) *)(?=[(<])`,
}).map(([form, pattern]) => [form as FoundFunction["form"], new RegExp(pattern, "gmu")] as const);

const MAX_GENERICS_CHARS = 1000; // Without a limit, each `a < b` would be followed to the file's end.
const TYPE_GOES_ON = /(?:[:|&<,?]|=>|\b(?:is|extends|keyof|readonly))\s*$/;
const NEEDS_MORE = /[-+*/%&|^=?:.,]$|=>$/;
const CONTINUES = /[-+*/%&|^=<>?:.,(["]/;

export function findInJavaScript(file: Source): FoundFunction[] {
  const all: FoundFunction[] = [];
  for (const [form, pattern] of HEADERS) {
    for (const { 0: header, index, groups = {} } of file.code.matchAll(pattern)) {
      const parameters = index + header.length;
      const start = parameters - groups.head.length;
      const names = [groups.name, groups.own].filter((name) => name && name !== "exports");
      const rest = file.closers ? readRest(file, form, parameters) : { signatureEnd: 0, body: 0 };
      if (!rest || names.length === 0) continue;
      const found = { names, form, start, parameters, ...rest };
      const end = file.closers && endOf(file, found);
      // `onEnd: (code: number) => void;` is a type, and not a function.
      const mayBeType = file.code[rest.body] !== "{" || file.code[end ?? -1] === ";";
      if (form !== "arrow" || !groups.isProperty || !mayBeType) all.push({ ...found, end });
    }
  }
  return all.sort((a, b) => a.start - b.start);
}

// Returns undefined if no body follows the parameters, as in a call or a TypeScript overload.
function readRest(file: Source, form: FoundFunction["form"], parameters: number) {
  const { code, closers } = file;
  const opening = form === "arrow" ? "=>" : "{";
  let at = endOfParameters(file, parameters);
  if (code[skipSpace(code, at)] === ":") {
    // A return type can contain braces too, as in `(): { size: number } {`.
    const isInType = () => opening === "{" && TYPE_GOES_ON.test(code.slice(parameters, at));
    while (!code.startsWith(opening, at) || isInType()) {
      if (at >= code.length || ";)]}".includes(code[at])) return undefined;
      at = (closers?.get(at) ?? at) + 1;
    }
  }
  const next = skipSpace(code, at);
  if (!code.startsWith(opening, next)) return undefined;
  const signatureEnd = parameters + code.slice(parameters, next).trimEnd().length;
  return { signatureEnd, body: form === "arrow" ? skipSpace(code, next + opening.length) : next };
}

// The parameters are `(a, b)`, `<T>(a: T)`, or an arrow function's single name.
function endOfParameters({ code, closers }: Source, start: number): number {
  if (!"(<".includes(code[start])) return code.indexOf("=>", start);
  let angles = 0;
  const limit = Math.min(code.length, start + MAX_GENERICS_CHARS);
  for (let at = start; at < limit && code[at] !== ";"; at = (closers?.get(at) ?? at) + 1) {
    if (code[at] === "<") angles++;
    if (code[at] === ">" && code[at - 1] !== "=") angles--;
    if (angles === 0 && code[at] === "(") return (closers?.get(at) ?? at) + 1;
  }
  return start;
}

function endOf(file: Source, { start, body }: FoundFunction): number | undefined {
  const { code, closers } = file;
  const indent = indentAt(file, start);
  const isBlock = code[body] === "{";
  const end = isBlock ? Number(closers?.get(body)) + 1 : endOfExpression(file, body, indent);
  if (end === undefined) return undefined;

  // Inside the function, only a bracket may be as far left as its first line. In a block, only the
  // last one may. If a line disagrees, we may have misread a bracket.
  for (let at = skipSpace(code, endOfLine(code, start)); at < end; ) {
    const own = indentAt(file, at);
    const mayBeLeft = isBlock && at > body ? at === end - 1 : ")]}>{".includes(code[at]);
    if (!isDeeper(own, indent) && !(own === indent && mayBeLeft)) return undefined;
    at = skipSpace(code, endOfLine(code, at));
  }
  const lastLine = code.slice(startOfLine(code, end - 1), end);
  const isOnOneLine = endOfLine(code, body) >= end;
  return !isBlock || isOnOneLine || lastLine === `${indent}}` ? end : undefined;
}

// An arrow function with no braces ends with its statement, which may have no semicolon.
function endOfExpression(file: Source, start: number, indent: string): number | undefined {
  const { code, closers } = file;
  const goesOnAfter = (index: number) => {
    const next = skipSpace(code, index);
    return next < code.length && isDeeper(indentAt(file, next), indent);
  };
  let at = start;
  while (at < code.length && !";,)]}".includes(code[at])) {
    if (code[at] === "\n" && !goesOnAfter(at)) break;
    at = (closers?.get(at) ?? at) + 1;
  }
  const expression = code.slice(start, at).trimEnd();
  const lineEnd = endOfLine(code, at);
  // The comma in `new Map<string, number>()` does not end the function, so we check what follows.
  if (!/^[;,]?\s*$/.test(code.slice(at, lineEnd)) || goesOnAfter(lineEnd)) return undefined;
  const mayGoOn = code[at] === "\n" && CONTINUES.test(code.charAt(skipSpace(code, at)));
  return mayGoOn || NEEDS_MORE.test(expression) ? undefined : start + expression.length;
}
