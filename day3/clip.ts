// Bounds a text by cutting out its middle: errors tend to be at the start, and totals at the end.

export const OBSERVATION_BYTES = 16_000;
export const MASK = "[masked-key]"; // stands in an observation for our own key

export function clip(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const bytes = Buffer.from(text);
  const half = Math.max(0, Math.floor(maxBytes / 2) - 40); // leaves room for the announcement
  const tail = bytes.subarray(bytes.length - half);
  return joinEnds(bytes.subarray(0, half), bytes.length - 2 * half, tail);
}

// A cut can fall inside a character, whose remains decode as U+FFFD.
export function joinEnds(head: Buffer, cutBytes: number, tail: Buffer): string {
  const start = head.toString().replace(/\ufffd$/, "");
  const end = tail.toString().replace(/^\ufffd{1,3}/, "");
  return `${start}\n[${cutBytes} bytes cut here. bash can show a smaller part.]\n${end}`;
}
