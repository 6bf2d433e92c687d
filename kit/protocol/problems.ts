// Decides whether a reply is unusable, and if so returns the correction to send to the model.
import type { Reply } from "../wire/index.ts";
import { AMBIGUOUS } from "./child-tags.ts";
import { NATIVE_MARK } from "./dialects.ts";
import type { Span } from "./scan.ts";
import { isRaw, parameterNames, type Tool } from "./tool.ts";
import { resemblesCall } from "./unmarked.ts";

// Servers reject an empty message, so we send this instead. A small model may then repeat it.
export const EMPTY_REPLY = "(empty)";

const CUT_SHORT = "The token limit cut your reply short, so nothing ran. Work in smaller pieces.";
const BROKE_OFF = "Your reply broke off before it closed a block, so nothing ran.";
const NATIVE = "Your native tool call is not whole, or names none of our tools, so nothing ran.";
const RESEMBLES = "That looks like a call, but only an <action> tag runs. Nothing ran.";
const BURIED = "Your action is inside your reasoning, where it does not run. Write it outside.";
const INVENTED = "You wrote an <observation>. Only the program writes those, after your action.";
const EMPTY = "Your reply is empty.";

const CALL_IN_REASONING = new RegExp(`<action\\s|${NATIVE_MARK.source}`, "i");

export function findProblem(spans: Span[], answer: string, reply: Reply, tools: Tool[]) {
  const has = (type: Span["type"]) => spans.some((span) => span.type === type);
  const broken = spans.find((span) => span.problem)?.problem;
  const acts = spans.some((span) => span.calls);
  const triesToAct = has("action") || has("native");

  // A cut inside a hallucinated observation loses nothing, because that text is dropped anyway.
  const lostSomething = reply.cut && !has("invention");
  if (lostSomething && (broken || triesToAct || !answer)) return CUT_SHORT;
  if (broken) return broken;
  if (spans.some((span) => span.isBrokenCall)) return NATIVE;
  if (reply.strangeEnd && !closesItsBlocks(spans)) return BROKE_OFF;
  if (acts) return hidesEndOfRawText(spans, tools) ? AMBIGUOUS : undefined;
  if (has("native") || reply.lostCall) return NATIVE;
  if (!has("final")) {
    if (spans.some(buriesAction)) return BURIED;
    if (!answer && CALL_IN_REASONING.test(reply.reasoning ?? "")) return BURIED;
    if (has("invention")) return INVENTED;
    const quotesACall = spans.some((span) => span.isQuotedCall);
    if (!quotesACall && resemblesCall(answer, tools)) return RESEMBLES;
  }
  if (!answer || answer === EMPTY_REPLY) return EMPTY;
}

function closesItsBlocks(spans: Span[]): boolean {
  const blocks = spans.filter((span) => span.calls || span.type === "final");
  return blocks.length > 0 && !blocks.some((block) => block.isOpen);
}

// A stray </content> in a later answer or reasoning means that we may have ended a value too early.
function hidesEndOfRawText(spans: Span[], tools: Tool[]): boolean {
  const names = tools.flatMap((tool) => parameterNames(tool).filter((name) => isRaw(name, tool)));
  const closingTag = new RegExp(`</(${names.join("|")})>`, "i");
  const fromFirstAction = spans.slice(spans.findIndex((span) => span.calls));
  return fromFirstAction.some(({ type, source }) => {
    return (type === "final" || type === "reasoning") && closingTag.test(source);
  });
}

function buriesAction(span: Span): boolean {
  return span.type === "reasoning" && CALL_IN_REASONING.test(span.source);
}
