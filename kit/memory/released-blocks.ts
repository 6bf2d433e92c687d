// Keeps learners' copies of earlier releases working. They do not pass their own `toBlocks`.
import type { Event } from "../turn/index.ts";
import { quotesIn } from "./quotes.ts";

export function toBlocks(events: Event[]): Event[][] {
  const blocks: Event[][] = [[]];
  for (const event of events) {
    if (["task", "reply", "undo", "shell"].includes(event.type)) blocks.push([]);
    blocks[blocks.length - 1].push(event);
  }
  return blocks;
}

export function whatStays(events: Event[], kept: number): Event[] {
  const blocks = toBlocks(events);
  const task = blocks.findLastIndex(([first]) => first?.type === "task");
  const stays = (i: number) => i === task || (i > 0 && i >= blocks.length - kept);
  return blocks.flatMap((block, i) => (stays(i) ? block : quotesIn(block)));
}
