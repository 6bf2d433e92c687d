// Divides a number of bytes among texts: small ones stay whole, and large ones get equal shares.

// Returns the most bytes that one text may use, or Infinity if all the texts fit.
export function fairShare(items: { text: string }[], maxBytes: number): number {
  const sizes = items.map(({ text }) => Buffer.byteLength(text)).sort((a, b) => a - b);
  let bytesLeft = maxBytes;
  for (const [i, size] of sizes.entries()) {
    const share = bytesLeft / (sizes.length - i);
    if (size > share) return share;
    bytesLeft -= size;
  }
  return Infinity;
}
