// Picks out the messages of the user that must survive compaction word for word.
import type { Event } from "../turn/index.ts";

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
