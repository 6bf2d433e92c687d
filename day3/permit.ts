// Decides whether an action may run. This prevents accidents, but it is not a security sandbox.
import * as guard from "../kit/guard/index.ts";
import { Refusal } from "../kit/protocol/index.ts";
import { settings, terminal } from "./setup.ts";

const approvals = guard.keepApprovals(settings);

// Returns normally if the action may run. Otherwise it throws, and the model is told why.
async function decide(request: guard.Request, signal: AbortSignal): Promise<void> {
  if (request.level === "forbidden") throw new Refusal(`Never allowed: ${request.why}.`);
  if (request.level === "free") return;
  const isApproved = (request.level === "ordinary" && settings.yes) || approvals.cover(request);
  if (isApproved) return;

  const answer = await terminal.ask(request, signal);
  if (answer.type === "always") approvals.add(request, answer.prefix);
  else if (answer.type !== "yes") throw guard.refusalFor(answer, request);
}

export const permit = guard.oneAtATime(decide);
