// Reads one page (a range of lines) from a file of any size, and tells the model the next offset.

// `lines` are the complete lines on the page. `isLast` means that the page reaches the file's end.
type Page = { text: string; lines: string[]; isLast: boolean };

// This matches what `linesNote` and `longLineNote` write.
export const PAGE_NOTE = /^\[(Lines \d+-\d+( of \d+)?[.,] |Line \d+ is cut here).*\]$/gm;

const NOTES_BYTES = 260;
const SPARE_BYTES = 400; // This leaves room for the notes, and for masking.
const COUNTED_BYTES = 64_000_000; // We stop counting lines this far past the page's start.
const TOTAL = /\n\[Lines \d+-\d+ of (\d+)[^\n]*\]$/;
const NEWLINE = 10;

export async function readPage(
  stream: AsyncIterable<Buffer>,
  { offset, limit, maxBytes }: { offset: number; limit?: number; maxBytes: number },
): Promise<Page> {
  const { bytes, total } = await readFromLine(stream, offset, maxBytes);
  if (bytes.length === 0 && offset > 1) {
    throw new Error(`The file has no line ${offset}. It has ${total}.`);
  }
  if (bytes.length === 0) return { text: "(empty file)", lines: [], isLast: true };

  // We measure the size after decoding, because an invalid byte becomes U+FFFD, which takes three.
  const rest = new TextDecoder().decode(bytes);
  const { lines, cutsALine } = linesThatFit(rest, maxBytes - SPARE_BYTES, limit);
  const text = lines.join("");
  const isLast = text.length === rest.length;

  const notes: string[] = [];
  // A file may contain a real U+FFFD, which needs no note.
  const isDamaged = text.includes("\ufffd") && !bytes.includes(text);
  if (isDamaged) notes.push("[Each \ufffd stands for bytes that are not UTF-8.]");
  if (cutsALine) notes.push(longLineNote(offset));
  if (!isLast || offset > 1) notes.push(linesNote(offset, lines.length, isLast, total));
  return { text: [text, ...notes].join("\n"), lines: cutsALine ? [] : lines, isLast };
}

// Shortens a page to fit a small context window. We remove its end, never its middle, so the model
// still sees every line if it follows the offsets.
export function shortenPage(page: string, offset: number, maxBytes: number): string {
  const { lines, cutsALine } = linesThatFit(page, Math.max(0, maxBytes - NOTES_BYTES));
  const why = cutsALine ? longLineNote(offset) : "[The page is cut to fit the window.]";
  const total = Number(TOTAL.exec(page)?.[1]) || undefined;
  return [lines.join(""), why, linesNote(offset, lines.length, false, total)].join("\n");
}

// If not even the first line fits, this returns the start of that line.
function linesThatFit(text: string, maxBytes: number, limit?: number) {
  const bytes = Buffer.from(text);
  const end = bytes.length <= maxBytes ? bytes.length : bytes.lastIndexOf(NEWLINE, maxBytes) + 1;
  const cutsALine = end === 0 && bytes.length > 0;
  // With `stream`, the decoder drops an incomplete character at the end.
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const kept = decoder.decode(bytes.subarray(0, cutsALine ? maxBytes : end), { stream: true });
  return { lines: kept.split(/(?<=\n)/, limit), cutsALine };
}

function longLineNote(line: number): string {
  return `[Line ${line} is cut here. bash can show the rest of it.]`;
}

function linesNote(offset: number, count: number, isLast: boolean, total?: number): string {
  const range = `Lines ${offset}-${offset + count - 1}${total ? ` of ${total}` : ""}`;
  if (isLast) return `[${range}, to the end of the file.]`;
  return `[${range}. There is more: go on with offset ${offset + count}.]`;
}

// Returns the bytes from the start of line `offset`: over `maxBytes` of them, if the file has more.
async function readFromLine(stream: AsyncIterable<Buffer>, offset: number, maxBytes: number) {
  const kept: Buffer[] = [];
  let bytesFromOffset = 0;
  let lineEnds = 0;
  let endsInLine = false;
  for await (const chunk of stream) {
    let start = lineEnds + 1 >= offset ? 0 : chunk.length;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
      lineEnds++;
      if (lineEnds + 1 === offset) start = at + 1;
    }
    if (start < chunk.length && bytesFromOffset <= maxBytes) kept.push(chunk.subarray(start));
    bytesFromOffset += chunk.length - start;
    endsInLine = chunk.at(-1) !== NEWLINE;
    if (bytesFromOffset > COUNTED_BYTES) return { bytes: Buffer.concat(kept) };
  }
  return { bytes: Buffer.concat(kept), total: endsInLine ? lineEnds + 1 : lineEnds };
}
