// Reduces a command's output to the text that a terminal would finally show, with no escape codes.

const ESC = "\x1b";
const TO_LINE_START = new RegExp(`${ESC}\\[[01]?G`, "g");
const UP = new RegExp(`${ESC}\\[(\\d{0,3})[AF]`); // This moves the cursor up by n lines.
const TITLE_OR_LINK = `\\][^\x07${ESC}\n]*(?:\x07|${ESC}\\\\)?`;
const COLOUR_OR_MOVE = "\\[[0-?]*[ -/]*[@-~]";
const ESCAPE_CODE = new RegExp(`${ESC}(?:${TITLE_OR_LINK}|${COLOUR_OR_MOVE}|[ -/]*[0-~])?`, "g");
const BACKSPACE = "\b";

export function asSeen(output: string): string {
  const lines = [""];
  // `split` includes the captured group, so every odd index is a number of lines to move up.
  for (const [i, piece] of output.replace(TO_LINE_START, "\r").split(UP).entries()) {
    if (i % 2 === 1) {
      // A program moves up in order to draw those lines again, so the old ones are dropped.
      lines.splice(Math.max(0, lines.length - 1 - Number(piece || 1)), Infinity, "");
      continue;
    }
    const [first, ...rest] = piece.replace(ESCAPE_CODE, "").split("\n");
    lines[lines.length - 1] += first;
    for (const line of rest) lines.push(line);
  }
  return lines.map(lastDrawing).join("\n");
}

// A progress bar returns to the start of its line to draw it again. A CRLF line end is kept.
function lastDrawing(line: string): string {
  if (!line.includes("\r") && !line.includes(BACKSPACE)) return line;
  const drawing = line.split("\r").findLast((text) => text !== "") ?? "";
  const characters: string[] = [];
  for (const character of drawing) {
    if (character === BACKSPACE) characters.pop();
    else characters.push(character);
  }
  return characters.join("") + (line.endsWith("\r") ? "\r" : "");
}
