// Defines the ways in which a turn can end, and the exit code of each.
import { ModelError, type Reply } from "../wire/index.ts";

export type Outcome =
  | { status: "done"; answer: string }
  | { status: "unfinished" | "error" | "interrupted"; reason: string; answer?: string };

// The decision of the gate, which verifies an answer. `verified` is null if the check did not run.
// `text` is the evidence, and `reason` says in one line why the answer was rejected.
export type Verdict = {
  accepted: boolean;
  verified: boolean | null;
  text: string;
  reason?: string;
  tampered?: boolean; // It was rejected because a protected file has changed.
};

export const EXIT_CODES = { done: 0, error: 1, usage: 2, unfinished: 3, interrupted: 130 };

const TOKEN_LIMIT = "The token limit cut the reply short. Raise --max-tokens.";
const FULL_WINDOW = `The reply filled the model's window, and was cut short. Ask for less at a \
time, or raise the server's window and --context-window.`;
const NO_TOOLS = "The model tried to call a tool in place of an answer.";

// The user passed an invalid flag or setting, or named a session that cannot be resumed.
export class UsageError extends Error {}

// A turn is "done" only if the answer is complete and not empty.
export function answered(answer: string, reply: Reply): Outcome {
  const reason = whyIncomplete(reply);
  if (reason) return { status: "unfinished", reason, answer: answer || undefined };
  if (reply.calls || reply.lostCall) return { status: "unfinished", reason: NO_TOOLS };
  if (!answer) return { status: "unfinished", reason: "The reply was empty." };
  return { status: "done", answer };
}

// Returns undefined for a reply that the model ended by itself.
export function whyIncomplete({ cut, filledWindow, strangeEnd }: Reply): string | undefined {
  if (cut) return filledWindow ? FULL_WINDOW : TOKEN_LIMIT;
  if (strangeEnd) return `The server ended the reply with "${strangeEnd}", so it may not be whole.`;
}

// The user is shown the reason. The model is shown the advice too.
export function rejection(reason: string, advice: string): Verdict {
  return { accepted: false, verified: null, reason, text: `${reason}\n${advice}` };
}

export function outcomeOfError(error: Error): Outcome {
  return { status: error instanceof ModelError ? "error" : "unfinished", reason: error.message };
}
