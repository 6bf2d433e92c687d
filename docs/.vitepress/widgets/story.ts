// Chooses the sentence that introduces a step, from what was recorded in that step.
import type { Effect, Step } from "../data.ts";
import type { Words } from "../words/en.ts";

export function storyOf(step: Step): keyof Words["stepper"]["stories"] {
  const has = (type: Effect["type"]) => step.effects.some((effect) => effect.type === type);
  if (step.reply === undefined) return "killed";
  if (step.asker === "summariser") return "summary";
  if (step.asker === "subagent") return "subagent";
  if (step.isAfterSummary) return "compacted";
  if (has("rollback")) return "rollback";
  if (has("stopped")) return "stopped";
  if (has("verdict")) return has("answer") ? "verified" : "rejected";
  if (has("answer")) return "answer";
  const hasError = step.effects.some((effect) => effect.type === "tool" && effect.isError);
  return hasError || has("correction") ? "error" : "tools";
}
