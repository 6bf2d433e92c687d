// Chooses where to cut the view, and what stays beside the summary of all that is before the cut.
import * as memory from "../kit/memory/index.ts";
import type { Event } from "../kit/turn/index.ts";

export const NEARLY_FULL = 0.8; // The rest of the window is room for the reply.
const STARTS_A_BLOCK = ["task", "reply", "undo", "shell"];

// A block is a task or a reply, with all that came of it. A cut falls only between blocks, so no
// action is parted from its observation. The first block is the last summary, if there is one.
export function toBlocks(view: Event[]): Event[][] {
  const blocks: Event[][] = [[]];
  for (const event of view) {
    if (STARTS_A_BLOCK.includes(event.type)) blocks.push([]);
    blocks[blocks.length - 1].push(event);
  }
  return blocks;
}

const currentTask = (blocks: Event[][]) => blocks.findLast((block) => block[0]?.type === "task");

// The current task and the newest `kept` blocks stay whole. Of the rest, only the person's words do.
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

// Going back from the newest block, this keeps as many as fit in `room` tokens, and at least one.
export function chooseCut(view: Event[], room: number, sizeOf: (events: Event[]) => number) {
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
  if (older.every((block) => block === currentTask(blocks))) return undefined; // It frees no room.
  return { older: [...lastSummary, ...older.flat()], kept };
}
