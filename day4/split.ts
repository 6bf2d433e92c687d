// Splits the model's context in two: older events to summarise, and events to keep as they are.
import * as memory from "../kit/memory/index.ts";
import type { Event } from "../kit/turn/index.ts";

export const NEARLY_FULL = 0.8; // The rest of the context window is room for the reply.
const STARTS_A_BLOCK = ["task", "reply", "undo", "shell"];

// A block is a task or a reply, plus the events that follow it. We split only between blocks, so an
// action always stays with its observation. The first block contains the previous summary, if any.
export function toBlocks(view: Event[]): Event[][] {
  const blocks: Event[][] = [[]];
  for (const event of view) {
    if (STARTS_A_BLOCK.includes(event.type)) blocks.push([]);
    blocks[blocks.length - 1].push(event);
  }
  return blocks;
}

const currentTask = (blocks: Event[][]) => blocks.findLast((block) => block[0]?.type === "task");

// We keep the current task, the newest `kept` blocks, and the user's messages from the other blocks.
export function whatStays(view: Event[], kept: number): Event[] {
  const blocks = toBlocks(view);
  const task = currentTask(blocks);
  const stays: Event[] = [];
  for (const [i, block] of blocks.entries()) {
    if (block === task || i >= blocks.length - kept) stays.push(...block);
    else stays.push(...memory.quotesIn(block));
  }
  return stays;
}

// This keeps as many of the newest blocks as fit in `room` tokens. It always keeps at least one.
export function chooseSplit(view: Event[], room: number, sizeOf: (events: Event[]) => number) {
  const [lastSummary, ...blocks] = toBlocks(view);
  const promptSize = sizeOf([]);
  let size = sizeOf(whatStays(view, 0));
  let kept = 0;
  for (const block of blocks.toReversed()) {
    size += sizeOf(block) - promptSize;
    if (size > room && kept > 0) break;
    kept++;
  }
  const older = blocks.slice(0, blocks.length - kept);
  if (older.every((block) => block === currentTask(blocks))) return undefined; // Nothing to shrink.
  return { older: [...lastSummary, ...older.flat()], kept };
}
