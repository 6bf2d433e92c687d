// Makes an observation of whatever a tool threw, and keeps its text from ending it early.
import type { Observation } from "./tool.ts";

// What is thrown for an action that has not been allowed to start.
export class Refusal extends Error {
  usersWords?: string;
}

// A refusal of an action that was written wrongly. `usage` shows the model how to write it.
export class WrongCall extends Refusal {
  constructor(problem: string, usage: string) {
    super(`${problem} ${usage}`, { cause: problem });
  }
}

// What is thrown for an action that would change nothing.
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

// Text that holds our closing tag could pass the rest of itself off as the program's words.
// This gives the tag a number, as in "observation-1", until the text does not hold it.
export function unusedTag(name: string, text: string): string {
  const lowered = text.toLowerCase();
  let tag = name;
  for (let number = 1; lowered.includes(`</${tag}`); number++) tag = `${name}-${number}`;
  return tag;
}
