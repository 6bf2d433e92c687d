// What the agent reports as it works. It never prints: listeners decide what to show.
import type { Verdict } from "./gate.ts";
import type { Piece } from "./model.ts";
import type { Observation } from "./observation.ts";
import type { Args } from "./tool.ts";

export type Outcome =
  | { status: "done"; answer: string }
  | { status: "unfinished" | "error" | "interrupted"; reason: string; answer?: string };

export type Event =
  | { type: "task"; text: string; tools: string[] } // a tool for each attached file
  | { type: "step"; step: number } // the model is about to be asked
  | { type: "summary"; text: string; kept: number } // stands for all but the newest `kept` blocks
  | { type: "request"; messages: number; tokens: number }
  | Piece // the reply, as it streams
  | { type: "reply"; text: string; tools: string[] } // a tool for each of its actions
  | { type: "action"; tool: string; args: Args } // it is about to run
  | ({ type: "observation" } & Observation)
  | { type: "unusable"; text: string } // what the model is told about such a reply
  | { type: "warning"; text: string } // what the model is told when it is stuck
  | ({ type: "verdict" } & Verdict)
  | { type: "undo"; text: string }
  | { type: "notice"; text: string } // for the person only
  | { type: "end"; outcome: Outcome }; // the turn is over

export type Listener = (event: Readonly<Event>) => void;
