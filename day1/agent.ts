// The agent: decides what happens between the user's message and the answer.
import type { Outcome } from "../kit/turn/index.ts";
import * as turn from "../kit/turn/index.ts";
import type { Message } from "../kit/wire/index.ts";
import { ask } from "./model.ts";
import { terminal } from "./setup.ts";

const SYSTEM = "You are a helpful assistant. Be brief. Answer in the user's language.";

// The model remembers nothing between requests, so we send it the whole conversation every time.
const history: Message[] = [{ role: "system", content: SYSTEM }];

export function forget(): void {
  history.splice(1);
}

export async function respond(task: string, signal: AbortSignal): Promise<Outcome> {
  history.push({ role: "user", content: task });

  const reply = await ask(history, signal, terminal.show);
  history.push({ role: "assistant", content: reply.text });
  return turn.answered(reply.text.trim(), reply);
}
