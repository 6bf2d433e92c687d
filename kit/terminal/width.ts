// Measures text in a terminal's columns, where a Chinese character takes two.

const WIDE =
  /[\p{Ideographic}\p{Emoji_Presentation}\u1100-\u115f\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60]/u;
const ZERO_WIDTH = /[\p{Mark}\p{Cf}]/u;
const USUAL_COLUMNS = 80;

export function columns(): number {
  return process.stderr.columns || USUAL_COLUMNS;
}

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text) {
    if (!ZERO_WIDTH.test(character)) width += WIDE.test(character) ? 2 : 1;
  }
  return width;
}

// Returns the leading characters that fit in `maxWidth` columns.
export function takeWidth(characters: Iterable<string>, maxWidth: number): string[] {
  const taken: string[] = [];
  let width = 0;
  for (const character of characters) {
    width += widthOf(character);
    if (width > maxWidth) break;
    taken.push(character);
  }
  return taken;
}

// Returns the text's first line, shortened to fit on one row of the screen.
export function oneRow(text: string): string {
  const [firstLine] = text.trimEnd().replaceAll("\t", "  ").split(/\r?\n/, 1);
  const row = takeWidth(firstLine, columns() - 3).join("");
  const isWhole = row === firstLine && !text.trimEnd().includes("\n");
  return isWhole ? row : `${row} …`;
}

// We wrap at spaces, because the terminal would wrap in the middle of a file's name.
export function wrapAtSpaces(line: string): string {
  if (!process.stderr.isTTY) return line;
  const rows: string[] = [];
  for (const word of line.split(" ")) {
    const longer = `${rows.at(-1)} ${word}`;
    if (rows.length > 0 && widthOf(longer) < columns()) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows.join("\n");
}
