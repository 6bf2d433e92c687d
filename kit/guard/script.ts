// Parses a shell script into simple commands, and separates the code that runs from plain data.
import { type Cursor, isAtEnd, take, takeUntil } from "./cursor.ts";
import { type Nested, readSubstitutions, readWord } from "./words.ts";

export type Command = {
  words: string[];
  reads: string[]; // The files after <.
  writes: string[]; // The files after > and >>.
  input: string[]; // The texts of its here-documents and here-strings.
  pipedFrom?: Command;
  substituted: Command[]; // The commands inside its $(…) and <(…).
};

export type Script = { commands: Command[]; isTooDeep: boolean };

type HereDocument = { command: Command; delimiter: string; isLiteral: boolean; dropsTabs: boolean };

export const MAX_DEPTH = 20;

const BLANKS = /(?:[ \t]|\\\n)+/y;
const COMMENT = /#[^\n]*/y;
const FUNCTION_PARENTHESES = /\([ \t]*\)/y;
// This matches (( a << 2 )), where << does not start a here-document.
const ARITHMETIC = /\(\((?:[^()`$;\n]|\$\w)*\)\)/y;
const REDIRECTION = /\d{0,3}(?:<<<|<<-?|<>|<&?|&?>[>|&]?)/y;
const OPERATOR = /&&|\|\||\|&?|[;&\n()]/y;

export function readScript(text: string): Script {
  const script: Script = { commands: [], isTooDeep: false };
  readCommands({ text, at: 0 }, script, 0);
  return script;
}

// Reads to the end of the text, or to the ")" that closes the substitution that we are in.
function readCommands(cursor: Cursor, script: Script, depth: number): Command[] {
  const found: Command[] = [];
  let command = newCommand();
  let hereDocuments: HereDocument[] = [];
  let openParentheses = 0;

  function readNested(inner: Cursor): void {
    if (depth < MAX_DEPTH) {
      command.substituted.push(...readCommands(inner, script, depth + 1));
    } else {
      script.isTooDeep = true;
      inner.at = inner.text.length;
    }
  }
  const nested: Nested = { inside: readNested };

  function endCommand(operator: string): void {
    const isEmpty = command.words.length + command.writes.length + command.reads.length === 0;
    // In `(a) | b` and `{ a; } | b`, no command stands right before the pipe, but a feeds b.
    if (command.words.join() === "}") command.pipedFrom = found.at(-1);
    if (!isEmpty) {
      found.push(command);
      script.commands.push(command);
      command = newCommand();
    }
    if (operator === "|" || operator === "|&") command.pipedFrom = found.at(-1);
  }

  while (!isAtEnd(cursor)) {
    if (take(cursor, BLANKS) || take(cursor, COMMENT)) continue;
    if (take(cursor, /[<>]\(/y)) {
      readNested(cursor);
      continue;
    }
    const redirection = take(cursor, REDIRECTION);
    const word = redirection ? undefined : readWord(cursor, nested);
    if (redirection) {
      hereDocuments.push(...redirect(cursor, redirection, command, nested));
    } else if (word !== undefined) {
      command.words.push(word);
    } else if (take(cursor, FUNCTION_PARENTHESES)) {
      command.words.pop(); // That word named a function, and did not run it.
    } else if (!take(cursor, ARITHMETIC)) {
      const operator = take(cursor, OPERATOR) ?? "";
      endCommand(operator);
      if (operator === "\n") {
        for (const document of hereDocuments) readBody(cursor, document, nested);
        hereDocuments = [];
      }
      if (operator === "(") openParentheses++;
      if (operator === ")") openParentheses--;
      if (openParentheses < 0 && depth > 0) break;
    }
  }
  endCommand("");
  return found;
}

function newCommand(): Command {
  return { words: [], reads: [], writes: [], input: [], substituted: [] };
}

// Reads the word after < or >. A here-document is returned, since its body is on later lines.
function redirect(cursor: Cursor, sign: string, command: Command, nested: Nested): HereDocument[] {
  take(cursor, BLANKS);
  const start = cursor.at;
  const word = readWord(cursor, nested) ?? "";
  if (sign.endsWith("<<<")) {
    command.input.push(word);
  } else if (sign.includes("<<")) {
    const isLiteral = /['"\\]/.test(cursor.text.slice(start, cursor.at));
    return [{ command, delimiter: word, isLiteral, dropsTabs: sign.endsWith("-") }];
  } else if (sign.includes(">")) {
    command.writes.push(word);
  } else {
    command.reads.push(word);
  }
  return [];
}

function readBody(cursor: Cursor, document: HereDocument, nested: Nested): void {
  let body = "";
  while (!isAtEnd(cursor)) {
    const line = takeUntil(cursor, "\n");
    if ((document.dropsTabs ? line.replace(/^\t+/, "") : line) === document.delimiter) break;
    body += `${line}\n`;
  }
  document.command.input.push(body);
  if (!document.isLiteral) readSubstitutions(body, nested);
}
