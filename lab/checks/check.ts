// What a check is: one behaviour of a day, seen from outside. Tests and `npm run check` share them.
import assert from "node:assert/strict";
import type { Message } from "../harness/scripted.ts";
import type { Trial } from "../harness/trial.ts";

export type Check = {
  name: string;
  section?: string; // for a core check, the part of the lesson that covers it, such as "step 2"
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

const WHOLE_REQUEST = /^\{"model":.*"messages":\[.*\}$/;
const QUOTE_CHARS = 400;
const QUOTED_MESSAGES = 3;
const MESSAGE_CHARS = 60;

function quote(value: unknown): string {
  return (JSON.stringify(value) ?? "nothing").slice(0, QUOTE_CHARS);
}

// A whole request starts with a long system prompt, which would hide the messages that matter.
function quoteText(text: string): string {
  if (!WHOLE_REQUEST.test(text)) return quote(text);
  const [, ...messages]: Message[] = JSON.parse(text).messages;
  const shown = messages.map(
    ({ role, content }) => `${role}: ${quote(content.slice(0, MESSAGE_CHARS))}`,
  );
  return `the request. After the system prompt, its messages begin: ${shown.slice(0, QUOTED_MESSAGES).join(", ")}`;
}

function holds(text: string, sign: string | RegExp): boolean {
  return typeof sign === "string" ? text.includes(sign) : sign.test(text);
}

const nameOf = (sign: string | RegExp) => (typeof sign === "string" ? `"${sign}"` : sign);

export function has(text: string, ...signs: (string | RegExp)[]): void {
  for (const sign of signs) {
    if (!holds(text, sign)) assert.fail(`Expected ${nameOf(sign)} in ${quoteText(text)}`);
  }
}

export function lacks(text: string, ...signs: (string | RegExp)[]): void {
  for (const sign of signs) {
    if (holds(text, sign)) assert.fail(`Expected no ${nameOf(sign)} in ${quoteText(text)}`);
  }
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
