// Decides whether an action may go ahead. This guards against accidents: it is not a sandbox.
import { Refusal } from "../tool.ts";

export type Risk = { level: "free" | "ordinary" | "risky" | "forbidden"; why?: string };
export type Request = Risk & {
  verb: "Read" | "Write" | "Run" | "Fetch";
  subject: string; // a path, a whole command, or host:port
  detail?: string; // a diff, or a whole URL
};
export type Answer = "yes" | "no" | "always" | "nobody";
export type Policy = {
  yes: boolean;
  allow: string[];
  ask: (request: Request, signal: AbortSignal) => Promise<Answer>;
};

// Resolves if the action may go ahead, and throws a Refusal if not.
export type Permit = (request: Request, signal: AbortSignal) => Promise<void>;

export function createPermit({ yes, allow, ask }: Policy): Permit {
  const always = new Set<string>();

  async function decide(request: Request, signal: AbortSignal): Promise<void> {
    const { level, verb, subject, why } = request;
    const scope = `${level} ${verb} ${level === "ordinary" && verb === "Write" ? "" : subject}`;
    if (level === "forbidden") throw new Refusal(`Never allowed: ${why}.`);
    if (level === "free" || (level === "ordinary" && yes) || always.has(scope)) return;
    if ((verb === "Run" || verb === "Fetch") && allow.includes(subject)) return;

    const answer = await ask(request, signal);
    if (answer === "always") always.add(scope);
    if (answer === "no") throw new Refusal("The user said no. Do not try to get around that.");
    if (answer === "nobody") {
      const reason = why ? `${why}, so it needs approval` : "it needs approval (or --yes)";
      throw new Refusal(`Not allowed: ${reason}, and there is no terminal to ask on.`);
    }
  }

  // Actions that run together still ask one at a time.
  let previous: Promise<unknown> = Promise.resolve();
  return (request, signal) => {
    const decision = previous.then(() => decide(request, signal));
    previous = decision.catch(() => {});
    return decision;
  };
}
