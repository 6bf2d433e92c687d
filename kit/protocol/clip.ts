// Bounds a text by cutting out its middle: errors tend to be at the start, and totals at the end.

export const OBSERVATION_BYTES = 16_000;
export const BYTES_PER_TOKEN = 3; // This turns a share of the window into bytes.
export const STEP_SHARE = 1 / 4; // This much of it is for a reply, and as much for its observations.
export const CUT_MARKER = /^\[\d+ bytes cut here\..*\]$/gm; // This matches what `clip` puts in.

const MARKER_BYTES = 36; // The marker takes this many, beside its advice.
const ADVICE = "bash can show a smaller part.";

// `lostBytes` are those that were already missing from the middle of the text.
export function clip(text: string, maxBytes: number, advice = ADVICE, lostBytes = 0): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const bytes = Buffer.from(text);
  const room = maxBytes - MARKER_BYTES - Buffer.byteLength(advice);
  const endBytes = Math.max(0, Math.floor(room / 2));
  // A cut can fall inside a character, whose remains decode as U+FFFD.
  const head = bytes.toString("utf8", 0, endBytes).replace(/\ufffd$/, "");
  const tail = bytes.toString("utf8", bytes.length - endBytes).replace(/^\ufffd{1,3}/, "");
  const cutBytes = bytes.length - 2 * endBytes + lostBytes;
  return `${head}\n[${cutBytes} bytes cut here. ${advice}]\n${tail}`;
}
