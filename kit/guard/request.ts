// Defines a permission request, the user's possible answers, and the refusals that the model gets.
import { Refusal } from "../protocol/index.ts";

export type Risk = { level: "free" | "ordinary" | "risky" | "forbidden"; why?: string };

export type Request = Risk & {
  verb: "Read" | "Write" | "Run" | "Fetch" | "Call";
  subject: string; // This is a path, a whole command, host:port, or an MCP tool.
  bare?: string; // This is the command without a first `cd` into the workspace, where it runs anyway.
  server?: string; // This is the MCP server that has the tool.
  detail?: string; // A diff, a whole URL, or a call's arguments.
};

// With a `prefix`, "always" is for every command that begins with those words, or for SERVER__*.
export type Answer =
  | { type: "yes" }
  | { type: "always"; prefix?: string }
  | { type: "no"; words: string }
  | { type: "nobody" };

// A `Permit` returns if the action is allowed, and throws if it is not.
export type Permit = (request: Request, signal: AbortSignal) => Promise<void>;

export function refusalFor(answer: Answer, request: Request): Refusal {
  return answer.type === "no" ? userSaidNo(answer.words) : nobodyToAsk(request);
}

export function userSaidNo(words: string): Refusal {
  const options = { cause: "you said no" };
  if (!words) return new Refusal("The user said no. Do not try to get around that.", options);
  const refusal = new Refusal(`The user said no, and told you: ${words}`, options);
  refusal.usersWords = words;
  return refusal;
}

export function nobodyToAsk({ why }: Request): Refusal {
  const reason = why ? `${why}, so it needs approval` : "it needs approval (or --yes)";
  const advice = why ? " None of it ran. Leave that part out, or say what you need." : "";
  return new Refusal(`Not allowed: ${reason}, and there is no terminal to ask on.${advice}`);
}
