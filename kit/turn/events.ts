// What a turn reports as it goes. The terminal draws these, and the log stores them.
import type { Args, Observation } from "../protocol/index.ts";
import type { Echo, Message, Piece, Usage } from "../wire/index.ts";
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

// It stands for all but the newest `kept` blocks. With a `failure`, the older ones were dropped.
// `skills` are the files of those that had been read in the older ones.
export type Summary = {
  type: "summary";
  text: string;
  kept: number;
  failure?: string;
  skills?: string[];
};

// A protected file that a turn left changed. Each text stands for one version of it, if it has one.
export type Tampering = { path: string; was?: string; became?: string };

// A fingerprint of each protected file. `unwatched` is what earlier turns did under other patterns.
export type Baseline = {
  root: string;
  patterns: string[];
  files: Record<string, string>;
  unwatched?: Tampering[];
};

// A request has carried `count` lines of one version of a file. With `isLast`, they reach its end.
// With `editOf`, the model knows this version only for as long as it knows that older one.
export type Sight = {
  path: string;
  version: string;
  from: number;
  count: number;
  isLast: boolean;
  editOf?: string;
};

// What a request had that the one before it did not. After the system prompt, its messages are the
// first `same` of that one's, and then those `added`.
export type News = {
  settings?: Record<string, unknown>;
  system?: string;
  same?: number;
  added?: Message[];
};

export type Event =
  // `tools` has one name for each attached file. A task has `missed` if the turn before was killed.
  | { type: "task"; text: string; tools: string[]; baseline?: Baseline; missed?: FileChange[] }
  | { type: "step"; step: number } // The model is about to be asked.
  | ({ type: "request"; messages: number; tokens: number } & News)
  | Piece
  | { type: "seen"; sights: Sight[] }
  | { type: "reply"; text: string; tools: string[]; echo?: Echo } // A tool for each action.
  | { type: "action"; tool: string; args: Args } // The action is about to run.
  | ({ type: "observation" } & Observation)
  | { type: "unusable"; text: string } // What the model is told about such a reply.
  | { type: "warning"; text: string } // What the model is told when it is stuck.
  | { type: "watch"; by: Author } // Something that can change files is about to run.
  | Changed
  | { type: "check"; command: string } // The gate is about to run --verify.
  | ({ type: "verdict" } & Verdict)
  | Summary
  | { type: "todos"; text: string } // The list, carried past a summary.
  | { type: "quote"; text: string } // A message of the person's, carried past a summary.
  | { type: "steer"; text: string } // A message that the person sent during the turn.
  | { type: "mode"; text: string } // What the model is told of this turn's limits.
  | { type: "rules"; path: string; text: string } // The rules of a folder that an action touched.
  | { type: "hint"; text: string } // What the model is told beside a rejection.
  | { type: "attempt"; attempt: number; text: string } // The last one failed, and was taken back.
  | { type: "subagent"; session: string; usage?: Usage } // One starts, or with `usage` ends.
  | { type: "undo"; text: string }
  | { type: "shell"; text: string } // A command that the person ran, with its output.
  | { type: "output"; text: string; done: boolean } // A running command's last few lines.
  | { type: "edited"; diff: string }
  | { type: "recap"; turns: { task: string; answer: string }[] } // The end of a resumed session.
  | {
      type: "end";
      outcome: Outcome;
      tampered?: Tampering[];
      changedFiles?: string[];
      notCovered?: string;
    };

export type Listener = (event: Event) => void;
