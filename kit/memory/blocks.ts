// Groups the view into blocks, which are kept or dropped whole, so no action loses its observation.
import type { Event } from "../turn/index.ts";

// A block is something that the person or the model did, and then all the events that came of it.
export type Block = Event[];

const OPENERS: Event["type"][] = ["task", "reply", "undo", "shell"];

// `preface` is what stands before the first block: a summary, and whatever was carried past it.
export function toBlocks(events: Event[]): { preface: Event[]; blocks: Block[] } {
  const preface: Event[] = [];
  const blocks: Block[] = [];
  for (const event of events) {
    if (OPENERS.includes(event.type)) blocks.push([event]);
    else (blocks.at(-1) ?? preface).push(event);
  }
  return { preface, blocks };
}

// These are the person's own words, which no summary may be trusted to keep. The end of a turn goes
// with them, since a task that has none is taken for one that was killed.
export function quotesIn(events: Event[]): Event[] {
  return events.flatMap((event): Event[] => {
    if (event.type === "end" || event.type === "quote") return [event];
    const isMessage = event.type === "task" || event.type === "steer";
    if (isMessage) return [{ type: "quote", text: event.text }];
    const words = event.type === "observation" && event.usersWords;
    return words ? [{ type: "quote", text: words }] : [];
  });
}

// Gives what a summary leaves of a view, by the log's rule: the current task, the newest `kept`
// blocks, and the person's words. The page needs it to read a log back.
export function whatStays(events: Event[], kept: number): Event[] {
  const { preface, blocks } = toBlocks(events);
  const task = blocks.findLastIndex(([opener]) => opener.type === "task");
  const stays = (i: number) => i === task || i >= blocks.length - kept;
  return [
    ...quotesIn(preface),
    ...blocks.flatMap((block, i) => (stays(i) ? block : quotesIn(block))),
  ];
}
