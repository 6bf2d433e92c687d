// Yields a resumed log's events unchanged, and then shows the user the last few tasks and answers.
import type { Event, Listener } from "../turn/index.ts";

const SHOWN_TURNS = 3;

export function* withRecap(events: Iterable<Event>, show: Listener): Generator<Event> {
  const turns: { task: string; answer: string }[] = [];
  let settings: Record<string, unknown> | undefined;
  for (const event of events) {
    if (event.type === "request") settings = event.settings ?? settings;
    const last = turns.at(-1);
    if (event.type === "task") turns.push({ task: event.text, answer: "(It did not finish.)" });
    if (event.type === "end" && last) {
      const { outcome } = event;
      last.answer = outcome.status === "done" ? outcome.answer : `(${outcome.reason})`;
    }
    if (turns.length > SHOWN_TURNS) turns.shift();
    yield event;
  }
  show({ type: "recap", turns, settings });
}
