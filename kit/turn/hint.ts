// Builds a hint for the model after the gate (the final verification) has rejected its answer. We
// never apply the code in an answer, because it may be a sketch, a fragment or the old version.
import type { Tool } from "../protocol/index.ts";
import type { Reply } from "../wire/index.ts";
import type { Totals } from "./tally.ts";

const BE_BRIEF = "The token limit cut your reply short. Be brief, and act.";
const NOT_APPLIED = "Code in an answer changes no file.";
// Shown an example alone, a small model repeats its answer. We never ask it to write the whole file:
// its code may be one function, and the rest would be lost.
const ONLY_THIS = "Reply with only this, filled in:";

export function hintAfter(reply: Reply, tools: Tool[], tally?: Totals): string {
  const lines = reply.cut ? [BE_BRIEF] : [];
  const holdsItsFix = reply.text.includes("```") || !tally?.worked;
  const editor = tools.findLast((tool) => tool.failsCleanly);
  if (tally?.lastCheckFailed && holdsItsFix && editor) {
    lines.push(`${NOT_APPLIED} Do not explain. Make the change with ${editor.name}.`);
    lines.push(`${ONLY_THIS} ${editor.example}`);
  }
  return lines.join("\n");
}
