// Picks out what must survive compaction: the user's own words, and a note for each image.
import type { Event } from "../turn/index.ts";

const IMAGE_NOTE = "This image was removed with the older steps. Read it again if you need it.";

// A summary could change the meaning of the user's words, so they are kept as "quote" events. Each
// "end" event is kept too, because a task without one looks like a turn that was killed.
export function quotesIn(events: Event[]): Event[] {
  return events.flatMap((event): Event[] => {
    if (event.type === "end" || event.type === "quote") return [event];
    if (event.type === "image" && event.images.length > 0) {
      return [{ type: "image", text: `${event.text} ${IMAGE_NOTE}`, images: [] }];
    }
    const isMessage = event.type === "task" || event.type === "steer";
    if (isMessage) return [{ type: "quote", text: event.text }];
    const words = event.type === "observation" && event.usersWords;
    return words ? [{ type: "quote", text: words }] : [];
  });
}
