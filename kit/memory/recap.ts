// Yields a resumed log's events, adds them to the ledger, and then shows the user the last turns.
import type { Event, Listener } from "../turn/index.ts";
import type { Ledger } from "./ledger.ts";

const SHOWN_TURNS = 3;

export function* replay(events: Iterable<Event>, ledger: Ledger, show: Listener): Generator<Event> {
  const turns: { task: string; answer: string }[] = [];
  for (const event of events) {
    ledger.add(event);
    const last = turns.at(-1);
    if (event.type === "task") turns.push({ task: event.text, answer: "(It did not finish.)" });
    if (event.type === "end" && last) {
      const { outcome } = event;
      last.answer = outcome.status === "done" ? outcome.answer : `(${outcome.reason})`;
    }
    if (turns.length > SHOWN_TURNS) turns.shift();
    yield event;
  }
  show({ type: "recap", turns, settings: ledger.lastSettings() });
}
