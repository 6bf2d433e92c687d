// Recognises a PNG, JPEG, WebP or GIF image by its first bytes, and reads its size from its header.
import { statOf } from "./identity.ts";
import { readStart } from "./text.ts";

type Size = [width: number, height: number];

// As base64, this is 5 MB. That and 8,000 pixels are the lowest limits of the large providers.
const MAX_IMAGE_BYTES = 3_750_000;
const MAX_SIDE_PIXELS = 8000;
const SHRINK = `Make a smaller copy, for example with ImageMagick: \
magick IN -resize "1500x1500>" small.jpg. On macOS: sips -Z 1500 -s format jpeg IN --out small.jpg`;
const JPEG_FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

// Each `mark` is tested on the first bytes, written in hexadecimal.
const FORMATS = [
  { type: "image/png", mark: /^89504e470d0a1a0a/, sizeOf: sizeOfPng },
  { type: "image/jpeg", mark: /^ffd8ff/, sizeOf: sizeOfJpeg },
  { type: "image/gif", mark: /^474946383[79]61/, sizeOf: sizeOfGif },
  { type: "image/webp", mark: /^52494646.{8}57454250/, sizeOf: sizeOfWebp },
];

const formatOf = (bytes: Buffer) =>
  FORMATS.find(({ mark }) => mark.test(bytes.toString("hex", 0, 12)));

export function isImageFile(path: string): boolean {
  try {
    const start = statOf(path)?.isFile() ? readStart(path) : Buffer.of();
    // A text file may start with "GIF89a" too, but only a real image has a zero byte.
    return formatOf(start) !== undefined && start.includes(0);
  } catch {
    return false; // The caller then reads it as text, and reports the error.
  }
}

export function expectSmallImage(byteCount: number): void {
  if (byteCount <= MAX_IMAGE_BYTES) return;
  throw new Error(
    `That image has ${byteCount} bytes, and the limit is ${MAX_IMAGE_BYTES}. ${SHRINK}`,
  );
}

// Throws unless the bytes are an image that can be sent to a model.
export function measureImage(bytes: Buffer) {
  const format = formatOf(bytes);
  if (!format) throw new Error("That is not a PNG, JPEG, WebP or GIF image.");
  expectSmallImage(bytes.length);
  let size: Size = [0, 0];
  try {
    size = format.sizeOf(bytes);
  } catch {
    // The header ends too early, so the size stays at zero.
  }
  const [width, height] = size;
  if (width * height === 0) throw new Error("That image is damaged: its header has no size.");
  if (Math.max(width, height) <= MAX_SIDE_PIXELS) return { type: format.type, width, height };
  const limit = `the limit is ${MAX_SIDE_PIXELS} on each side`;
  throw new Error(`That image is ${width}x${height} pixels, and ${limit}. ${SHRINK}`);
}

function sizeOfPng(bytes: Buffer): Size {
  return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
}

function sizeOfGif(bytes: Buffer): Size {
  return [bytes.readUInt16LE(6), bytes.readUInt16LE(8)];
}

// A JPEG is a list of segments: 0xff, a marker and a length. The frame's segment has the size.
function sizeOfJpeg(bytes: Buffer): Size {
  let at = 2;
  while (!JPEG_FRAME_MARKERS.includes(bytes.readUInt8(at + 1))) {
    const isPadding = bytes[at + 1] === 0xff;
    at += isPadding ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return [bytes.readUInt16BE(at + 7), bytes.readUInt16BE(at + 5)];
}

// WebP has three kinds of header: extended, lossless and lossy. The first two store each side minus 1.
function sizeOfWebp(bytes: Buffer): Size {
  const kind = bytes.toString("latin1", 12, 16);
  const low14Bits = (number: number) => number & 0x3fff;
  if (kind === "VP8X") return [bytes.readUIntLE(24, 3) + 1, bytes.readUIntLE(27, 3) + 1];
  if (kind !== "VP8L")
    return [low14Bits(bytes.readUInt16LE(26)), low14Bits(bytes.readUInt16LE(28))];
  const both = bytes.readUInt32LE(21);
  return [low14Bits(both) + 1, low14Bits(both >>> 14) + 1];
}
