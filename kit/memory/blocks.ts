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

// These are the person's own words, which no summary may be trusted to keep.
export function quotesIn(events: Event[]): Extract<Event, { type: "quote" }>[] {
  return events.flatMap((event) => {
    const isMessage = event.type === "task" || event.type === "steer" || event.type === "quote";
    if (isMessage) return { type: "quote", text: event.text };
    if (event.type === "observation" && event.usersWords)
      return { type: "quote", text: event.usersWords };
    return [];
  });
}
