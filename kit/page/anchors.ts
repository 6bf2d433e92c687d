// Assigns each step an id and a label, so that the chart, a file or a subagent can link to it.
import type { Event, FileChange } from "../turn/index.ts";
import type { Turn } from "./turns.ts";

export type Anchor = { id: string; label: string };
export type Anchors = Map<Event | FileChange, Anchor>;

// Steps are numbered from 1 in each attempt, so a label may also name the turn and the attempt.
export function anchorsOf(session: string, turns: Turn[]): Anchors {
  const anchors: Anchors = new Map();
  for (const [t, turn] of turns.entries()) {
    for (const [a, events] of turn.attempts.entries()) {
      const ofTurn = turns.length > 1 ? `turn ${t + 1}, ` : "";
      const ofAttempt = turn.attempts.length > 1 ? `attempt ${a + 1}, ` : "";
      let anchor = { id: idOfTurn(session, t), label: `turn ${t + 1}` };
      for (const event of events) {
        if (event.type === "step") {
          const id = `${idOfTurn(session, t)}-${a + 1}-${event.step}`;
          anchor = { id, label: `${ofTurn}${ofAttempt}step ${event.step}` };
        }
        anchors.set(event, anchor);
        if (event.type === "changed") for (const file of event.files) anchors.set(file, anchor);
      }
    }
  }
  return anchors;
}

export function idOfTurn(session: string, index: number): string {
  return `${session}-turn-${index + 1}`;
}
