// Turns an error from a tool into an observation, and picks a safe tag to put around a result.
import type { Observation } from "./tool.ts";

// This is thrown when an action is not allowed to start.
export class Refusal extends Error {
  usersWords?: string;
}

// This refuses an action that was written wrongly. `usage` shows the model how to write it.
export class WrongCall extends Refusal {
  constructor(problem: string, usage: string) {
    super(`${problem} ${usage}`, { cause: problem });
  }
}

// This is thrown when an action would change nothing.
export class NothingToDo extends Error {}

// An error's `cause`, if it is a string, says in a few words what went wrong: "exit code 1".
export function failure(tool: string, thrown: unknown): Observation {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const status = error instanceof Refusal ? "refused" : "failed";
  const teachesTags = error instanceof WrongCall || undefined;
  const headline = typeof error.cause === "string" ? error.cause : undefined;
  const usersWords = error instanceof Refusal ? error.usersWords : undefined;
  const hadNothingToDo = error instanceof NothingToDo || undefined;
  return { tool, status, text: error.message, headline, usersWords, hadNothingToDo, teachesTags };
}

// A file that contains "</observation>" could end the tag early and pose as the program (prompt
// injection). So this adds a number, as in "observation-1", until the text cannot close the tag.
export function unusedTag(name: string, text: string): string {
  const lowered = text.toLowerCase();
  let tag = name;
  for (let number = 1; lowered.includes(`</${tag}`); number++) tag = `${name}-${number}`;
  return tag;
}
