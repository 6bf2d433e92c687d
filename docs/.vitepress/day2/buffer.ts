// Stands in for the part of Node's Buffer that day 2 uses: the bytes of a text.
const toBytes = (text: string) => new TextEncoder().encode(text);

export const Buffer = {
  from: toBytes,
  byteLength: (text: string) => toBytes(text).length,
};
