// Collects a command's output. It keeps only the start and the end, to limit the memory used.
import { asSeen } from "./redraws.ts";

const END_BYTES = 1_000_000;
const SHOWN_LINES = 5;
const SHOWN_BYTES = 4000;

export function collectOutput() {
  const head: Buffer[] = [];
  const tail: Buffer[] = [];
  let headBytes = 0;
  let tailBytes = 0;
  let lostBytes = 0;
  let newest = Buffer.of();

  function add(chunk: Buffer): void {
    newest = Buffer.concat([newest, chunk.subarray(-SHOWN_BYTES)]).subarray(-SHOWN_BYTES);
    if (headBytes < END_BYTES) {
      head.push(chunk);
      headBytes += chunk.length;
      return;
    }
    tail.push(chunk);
    tailBytes += chunk.length;
    while (tailBytes - tail[0].length >= END_BYTES) {
      const [oldest] = tail.splice(0, 1);
      tailBytes -= oldest.length;
      lostBytes += oldest.length;
    }
  }

  function lastLines(): string {
    const lines = asSeen(newest.toString()).split("\n");
    const filled = lines.filter((line) => line.trim() !== "");
    return filled.slice(-SHOWN_LINES).join("\n");
  }

  function finish(): { text: string; lostBytes: number } {
    const gap = lostBytes > 0 ? [Buffer.from(`\n[${lostBytes} bytes cut here.]\n`)] : [];
    const text = asSeen(Buffer.concat([...head, ...gap, ...tail]).toString());
    return { text: text.trimEnd(), lostBytes };
  }

  return { add, lastLines, finish };
}
