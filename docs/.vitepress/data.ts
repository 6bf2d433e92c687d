// The data that the build makes, and that the widgets show in the browser.

export type Token = [text: string, lightColour: string, darkColour: string];

// `extra` contains the message's other fields as JSON, such as `tool_calls`. `pictures` are data URLs.
export type Message = { role: string; content: string; extra?: string; pictures?: string[] };

// Something that the program did after a reply.
export type Effect =
  | { type: "tool"; tool: string; isError: boolean; text: string }
  | { type: "approval"; subject: string; isApproved: boolean }
  | { type: "check"; command: string }
  | { type: "verdict"; isAccepted: boolean; text: string }
  | { type: "correction" | "rollback" | "answer" | "stopped"; text: string };

// A step has three parts: the request (1), the reply (2), and what the program did next (3).
export type Part = 1 | 2 | 3;
export type CodeLine = { number: number; tokens: Token[]; part?: Part };
export type Excerpt = { path: string; lines: CodeLine[] };

// One request to the model, and everything that followed from it.
export type Step = {
  run: number; // This is an index into the demo's `runs`.
  asker: "agent" | "subagent" | "summariser";
  typed: string[]; // The user typed these lines just before the request.
  messages: (Message & { isNew: boolean })[];
  tools?: string; // This is the request's `tools` field, as JSON.
  tokens?: number;
  isAfterSummary: boolean;
  reply?: string; // There is none if the program was killed while it waited.
  effects: Effect[];
};

// One start of the program. `window` is there only if the demo sets the context window's size.
export type Run = { command: string; window?: { tokens: number; compactsAbove: number } };

// Many steps share the same code, so a step's `code` is an index into the demo's `code`.
export type Demo = { runs: Run[]; steps: (Step & { code: number })[]; code: Excerpt[][] };

export type DiffRow =
  { type: "gap" } | { type: "same" | "added" | "removed"; number: number; tokens: Token[] };
export type FileDiff = {
  name: string;
  status: "new" | "deleted" | "changed";
  added: number;
  removed: number;
  rows: DiffRow[];
};

export const VERSIONS = ["folder", "one-file"] as const;
export type Version = (typeof VERSIONS)[number];
