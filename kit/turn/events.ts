// Defines the events that a turn emits. The terminal draws them, and the session log stores them.
import type { Args, Observation } from "../protocol/index.ts";
import type { Echo, Image, Message, Piece, Usage } from "../wire/index.ts";
import type { Outcome, Verdict } from "./outcome.ts";

// One change to one file. `before` and `after` name its two versions, and are undefined where the
// file did not exist. `note` says why the diff is missing or incomplete.
export type FileChange = {
  path: string;
  before?: string;
  after?: string;
  diff?: string;
  note?: string;
};

// Who changed a file. "tool" is the model's file tool, and "others" is the user or another program.
export type Author = "tool" | "shell" | "check" | "undo" | "rollback" | "others";

export type Changed = {
  type: "changed";
  by: Author;
  files: FileChange[];
  git?: FileChange[]; // Here a `path` is "HEAD" or "stash".
  notCovered?: string; // This says which changes may be missing, and why.
  copies?: string; // A rollback keeps the versions that it removed in this folder.
  left?: string[]; // After a rollback, these still differ from how the first attempt found them.
};

// A summary replaces all but the newest `kept` blocks of the context. With `failure`, summarising
// failed and those blocks were dropped. `skills` lists the skill files that were read in them.
export type Summary = {
  type: "summary";
  text: string;
  kept: number;
  failure?: string;
  skills?: string[];
};

// A protected file that a turn left changed. `was` and `became` are fingerprints, if it existed.
export type Tampering = { path: string; was?: string; became?: string };

// The protected files' fingerprints at the start of a turn. `unwatched` lists the files that an
// earlier turn changed, and that the current --protect patterns no longer cover.
export type Baseline = {
  root: string;
  patterns: string[];
  files: Record<string, string>;
  unwatched?: Tampering[];
};

// The model has seen `count` lines of one version of a file. With `isLast`, they reach its end.
// `editOf` is the version that the model edited: this sight counts only while that one is known.
export type Sight = {
  path: string;
  version: string;
  from: number;
  count: number;
  isLast: boolean;
  editOf?: string;
};

// How a request differs from the previous one, so that the log need not repeat every message. After
// the system prompt come the previous request's first `same` messages, and then `added`.
export type News = {
  settings?: Record<string, unknown>;
  system?: string;
  same?: number;
  added?: Message[];
};

export type Event =
  // `tools` has one name for each attached file. A task has `missed` if the turn before was killed.
  | { type: "task"; text: string; tools: string[]; baseline?: Baseline; missed?: FileChange[] }
  | { type: "step"; step: number } // A request to the model is about to be sent.
  | ({ type: "request"; messages: number; tokens: number } & News)
  | Piece
  | { type: "seen"; sights: Sight[] }
  // `tools` names the tool of each action in the reply.
  | { type: "reply"; text: string; tools: string[]; echo?: Echo }
  | { type: "action"; tool: string; args: Args } // The action is about to run.
  | ({ type: "observation" } & Observation)
  | { type: "image"; text: string; images: Image[] } // With no `images`, `text` is only a note.
  | { type: "unusable"; text: string } // This tells the model why its reply was unusable.
  | { type: "warning"; text: string } // This tells the model that it is repeating itself.
  | { type: "watch"; by: Author } // Something that can change files is about to run.
  | Changed
  | { type: "check"; command: string } // The gate is about to run --verify.
  | ({ type: "verdict" } & Verdict)
  | Summary
  | { type: "todos"; text: string } // The todo list, after a summary or with an answer.
  | { type: "quote"; text: string } // This keeps a user's message after a summary.
  | { type: "steer"; text: string } // The user sent this message during the turn.
  | { type: "mode"; text: string } // This tells the model whether the turn is read-only.
  | { type: "instruction"; text: string } // With --rewrite, this tells the model what to write.
  | { type: "rules"; path: string; text: string } // An action touched a folder with rules.
  | { type: "hint"; text: string } // This advises the model after a rejected answer.
  // The previous attempt was rolled back. `advice` says what was wrong with the form of its replies.
  | { type: "attempt"; attempt: number; text: string; advice?: string }
  | { type: "subagent"; session: string; usage?: Usage } // A subagent starts, or ends with `usage`.
  | { type: "undo"; text: string }
  | { type: "shell"; text: string } // The user ran a command. This includes its output.
  | { type: "output"; text: string; done: boolean } // These are a command's latest lines.
  | { type: "edited"; diff: string }
  // These are the last turns of a resumed session, and the settings of its last request.
  | { type: "recap"; turns: { task: string; answer: string }[]; settings?: News["settings"] }
  | {
      type: "end";
      outcome: Outcome;
      tampered?: Tampering[];
      changedFiles?: string[];
      notCovered?: string;
    };

export type Listener = (event: Event) => void;
