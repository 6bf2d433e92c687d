// Notices, while a reply streams, that the model has begun to invent an observation.
import { scan } from "./scan.ts";
import type { Tool } from "./tool.ts";

const OBSERVATION = /<observation\W/i;

export function watchForInvention(tools: Tool[]): (chunk: string) => boolean {
  let text = "";
  let tail = "";
  let scanAt = Infinity;
  return (chunk) => {
    text += chunk;
    tail = tail.slice(-"<observation".length) + chunk;
    if (scanAt === Infinity && OBSERVATION.test(tail)) scanAt = 0;
    if (text.length < scanAt) return false;
    scanAt = text.length * 1.25; // a scan for every chunk would take quadratic time
    // The reply may go on to make this a longer word or a mention, so assume that it does.
    return scan(`${text}s\``, tools).at(-1)?.type === "invention";
  };
}
