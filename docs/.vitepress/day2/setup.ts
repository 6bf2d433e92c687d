// Replaces day2/setup.ts in the browser, where there are no flags and no terminal.
import type { Listener } from "../../../kit/turn/index.ts";
import type { Message } from "../../../kit/wire/index.ts";

type Visitor = {
  reply: (messages: Message[], signal: AbortSignal) => Promise<string>;
  see: Listener;
};

// The widget replaces these two functions with its own.
export const visitor: Visitor = {
  reply: () => Promise.reject(new Error("Nobody is playing the model.")),
  see: () => {},
};

export const settings = { maxSteps: 10 };
export const terminal: { show: Listener } = { show: (event) => visitor.see(event) };
