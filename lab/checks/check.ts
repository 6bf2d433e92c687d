// What a check is: one behaviour of a day, seen from outside. Tests and `npm run check` share them.
import assert from "node:assert/strict";
import type { Message } from "../harness/scripted.ts";
import type { Trial } from "../harness/trial.ts";

export type Check = {
  name: string;
  section?: string; // for a core check, the heading in the lesson that covers it
  needs?: string; // for a core check, all that it demands; the lesson prints this
  isNew?: boolean; // An agent that passed an earlier version of the course may fail it.
  lastDay?: number;
  run: (trial: Trial) => Promise<unknown>;
};

export function core(section: string, name: string, needs: string, run: Check["run"]): Check {
  return { section, name, needs, run };
}

export function newCore(...parts: Parameters<typeof core>): Check {
  return { ...core(...parts), isNew: true };
}

export function hardening(name: string, run: Check["run"], lastDay?: number): Check {
  return { name, run, lastDay };
}

const QUOTE_CHARS = 400;

function quote(value: unknown): string {
  return (JSON.stringify(value) ?? "nothing").slice(0, QUOTE_CHARS);
}

function holds(text: string, sign: string | RegExp): boolean {
  return typeof sign === "string" ? text.includes(sign) : sign.test(text);
}

export function has(text: string, ...signs: (string | RegExp)[]): void {
  for (const sign of signs) assert(holds(text, sign), `Expected ${sign} in ${quote(text)}`);
}

export function lacks(text: string, ...signs: (string | RegExp)[]): void {
  for (const sign of signs) assert(!holds(text, sign), `Expected no ${sign} in ${quote(text)}`);
}

export function same(what: string, actual: unknown, expected: unknown): void {
  const message = `Expected ${what} to be ${quote(expected)}, and got ${quote(actual)}`;
  assert.deepEqual(actual, expected, message);
}

export function atMost(what: string, actual: number, limit: number): void {
  assert(actual <= limit, `Expected ${what} to be at most ${limit}, and got ${actual}`);
}

// A scripted model knows the tools without being told. A real one does not.
export async function promptNames(trial: Trial, ...words: string[]): Promise<void> {
  const prompt = (await trial.print(["Hi."])).requests[0].messages[0].content;
  const missing = words.filter((word) => !new RegExp(`\\b${word}\\b`).test(prompt));
  assert(missing.length === 0, `Expected the system prompt to name ${missing.join(", ")}`);
}

export const ERROR = 'status="error"';

export function validHistory(messages: Message[]): void {
  const roles = messages.map((_, i) => (i === 0 ? "system" : i % 2 ? "user" : "assistant"));
  same(
    "the roles",
    messages.map(({ role }) => role),
    roles,
  );
  same("the last role", roles.at(-1), "user");
  for (const { content } of messages) has(content, /\S/);
}
