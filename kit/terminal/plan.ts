// Shows that plan mode is on, and offers to carry out the plan after each planning turn.
import type { Outcome } from "../turn/index.ts";
import type { Screen } from "./screen.ts";

const OFFER = "Carry out this plan? Type y to leave plan mode and start. Or keep planning.";
export const CARRY_OUT = "Plan mode is now off. Carry out the plan.";

export function watchPlanning(screen: Screen, settings: { readOnly: boolean }) {
  let hasPlan = false;

  function noteOutcome(outcome: Outcome): void {
    hasPlan = settings.readOnly && outcome.status === "done";
  }

  // Reads the next line, which may answer the offer. Only a line typed after the offer can do that.
  async function readLine(next: () => Promise<string | undefined>, canOffer: boolean) {
    const isOffered = hasPlan && canOffer;
    hasPlan = false;
    if (isOffered) screen.line("question", OFFER);
    const line = (await next())?.trim();
    const isNo = isOffered && /^no?$/i.test(line ?? "");
    return { line: isNo ? "" : line, isYes: isOffered && /^y(es)?$/i.test(line ?? "") };
  }

  const prompt = () => (settings.readOnly ? "plan> " : "> ");
  return { noteOutcome, readLine, prompt };
}
