// Picks out the messages of the user that must survive compaction word for word.
import type { Event } from "../turn/index.ts";

// A summary could change the meaning of the user's words, so they are kept as "quote" events. Each
// "end" event is kept too, because a task without one looks like a turn that was killed.
export function quotesIn(events: Event[]): Event[] {
  return events.flatMap((event): Event[] => {
    if (event.type === "end" || event.type === "quote") return [event];
    const isMessage = event.type === "task" || event.type === "steer";
    if (isMessage) return [{ type: "quote", text: event.text }];
    const words = event.type === "observation" && event.usersWords;
    return words ? [{ type: "quote", text: words }] : [];
  });
}
