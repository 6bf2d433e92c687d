// Shortens a text by removing its middle, because errors tend to come first and totals last.

export const OBSERVATION_BYTES = 16_000;
export const BYTES_PER_TOKEN = 3; // We use this estimate to convert tokens to bytes.
// One reply may fill this share of the context window. So may all of its observations together.
export const STEP_SHARE = 1 / 4;
export const CUT_MARKER = /^\[\d+ bytes cut here\..*\]$/gm; // This matches what `clip` puts in.

const MARKER_BYTES = 36; // This is the size of the marker, without its advice.
const ADVICE = "bash can show a smaller part.";

// `lostBytes` counts bytes that the caller has already dropped from the middle of the text.
export function clip(text: string, maxBytes: number, advice = ADVICE, lostBytes = 0): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const bytes = Buffer.from(text);
  const room = maxBytes - MARKER_BYTES - Buffer.byteLength(advice);
  const endBytes = Math.max(0, Math.floor(room / 2));
  // A cut can split a UTF-8 character. The leftover bytes decode as U+FFFD, which is removed.
  const head = bytes.toString("utf8", 0, endBytes).replace(/\ufffd$/, "");
  const tail = bytes.toString("utf8", bytes.length - endBytes).replace(/^\ufffd{1,3}/, "");
  const cutBytes = bytes.length - 2 * endBytes + lostBytes;
  return `${head}\n[${cutBytes} bytes cut here. ${advice}]\n${tail}`;
}
