// Decides what a reply means: actions to run, an answer, or nothing that can be used.
import type { Action } from "./action.ts";
import { AMBIGUOUS, FILE_TEXT_END } from "./child-tags.ts";
import { type Block, scan } from "./scan.ts";
import type { Tool } from "./tool.ts";

// `kept` is the part of the reply that goes into the history.
export type Parsed =
  | { type: "actions"; kept: string; actions: Action[] }
  | { type: "answer"; kept: string; answer: string }
  | { type: "unusable"; kept: string; problem: string };

const NOTHING = "(empty)"; // servers refuse an empty message, and a small model may echo this one

export function parse(text: string, tools: Tool[], cut = false): Parsed {
  const blocks = scan(text, tools);
  const actions = blocks.flatMap((block) => block.action ?? []);
  const dropped = ["reasoning", "invention"];
  if (actions.length > 0) dropped.push("final"); // written before the result was known: a guess
  const sources = blocks.map((block) => (dropped.includes(block.type) ? "" : block.source));
  const kept = sources.join("").trim();
  const answer = blocks.findLast((block) => block.type === "final")?.answer ?? kept;

  const problem = findProblem(blocks, answer, cut);
  if (problem) return { type: "unusable", kept: kept || NOTHING, problem };
  if (actions.length > 0) return { type: "actions", kept, actions };
  return { type: "answer", kept, answer };
}

const CUT = "The token limit cut your reply short, so nothing ran. Work in smaller pieces.";
const NATIVE = "Your reply uses native tool-call markup, which does not work here.";
const BURIED = "Your action is inside your reasoning, where it does not run. Write it outside.";
const INVENTED = "You wrote an <observation>. Only the program writes those, after your action.";
const EMPTY = "Your reply is empty.";

function findProblem(blocks: Block[], answer: string, cut: boolean): string | undefined {
  const has = (type: Block["type"]) => blocks.some((block) => block.type === type);
  const buries = (block: Block) => block.type === "reasoning" && /<action\s/i.test(block.source);
  const broken = blocks.find((block) => block.problem)?.problem;
  if (cut && !has("invention") && (broken || has("action") || !answer)) return CUT;
  // File text that ended too early can hide its real end in what looks like the next block.
  const afterAction = blocks.slice(blocks.findIndex((block) => block.action));
  const hides = (block: Block) =>
    /final|reasoning/.test(block.type) && FILE_TEXT_END.test(block.source);
  if (has("action") && afterAction.some(hides)) return broken ?? AMBIGUOUS;
  if (broken || has("action")) return broken;
  if (has("native")) return NATIVE;
  if (!has("final") && blocks.some(buries)) return BURIED;
  if (!has("final") && has("invention")) return INVENTED;
  if (!answer || answer === NOTHING) return EMPTY;
}
