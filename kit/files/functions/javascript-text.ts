// Blanks out the comments, strings, template literals and regular expressions in JavaScript source.
import { blankComment, blankString, pairBrackets, type Source } from "./source.ts";

const INTERESTING = /[/"'`{}]|^#!/g;
const COMMENT = /(?:\/\/|#!).*|\/\*[\s\S]*?\*\//y;
const STRING = /(["'])(?:\\[\s\S]|[^\\\n])*?\1/y;
const REGEX = /\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+\//y;
// This matches a template literal's text, up to its closing backtick or its next "${".
const TEMPLATE_TEXT = /[`}](?:\\[\s\S]|[^\\])*?(?:`|\$\{)/y;
// A slash after one of these starts a regular expression. Any other slash is a division.
const BEFORE_REGEX = /(?:^|[(,=:[!&|?{;*%~^]|(?<![+-])[+-]|=>|\b(?:return|typeof|case|yield))$/;
const LOOK_BACK_CHARS = 8;

export function readJavaScript(text: string): Source {
  const pieces: string[] = [];
  const open: ("block" | "template")[] = []; // These are the braces that we are inside.
  let latestCode = "";
  let at = 0;

  function take(piece: string, blanked = piece): void {
    pieces.push(open.includes("template") ? blankString(piece) : blanked);
    latestCode = (latestCode + blanked).trimEnd().slice(-LOOK_BACK_CHARS);
    at += piece.length;
  }

  function match(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(text);
  }

  while (at < text.length) {
    take(text.slice(at, match(INTERESTING)?.index));
    const character = text.charAt(at);
    const resumesTemplate = character === "}" && open.pop() === "template";
    const [template] = (character === "`" || resumesTemplate ? match(TEMPLATE_TEXT) : null) ?? [];
    const [comment] = match(COMMENT) ?? [];
    const [string] = template ? [template] : (match(STRING) ?? []);
    const [regex] = (BEFORE_REGEX.test(latestCode) ? match(REGEX) : null) ?? [];
    if (comment) take(comment, blankComment(comment));
    else if (string) take(string, blankString(string));
    else if (regex) take(regex, blankString(regex));
    else take(character);
    if (character === "{") open.push("block");
    if (template?.endsWith("{")) {
      open.push("template");
      latestCode = "{";
    }
  }
  const code = pieces.join("");
  return { text, code, closers: open.length === 0 ? pairBrackets(code) : undefined };
}
