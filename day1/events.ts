// What the agent reports as it works. It never prints: listeners decide what to show.
import type { Piece } from "./model.ts";

export type Outcome =
  | { status: "done"; answer: string }
  | { status: "unfinished" | "error" | "interrupted"; reason: string; answer?: string };

export type Event =
  | Piece // the reply, as it streams
  | { type: "end"; outcome: Outcome }; // the turn is over

export type Listener = (event: Readonly<Event>) => void;
