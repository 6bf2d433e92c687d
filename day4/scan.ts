// Cuts a reply into blocks, left to right. What stands inside a block belongs to that block.
import { type Action, readAction } from "./action.ts";
import { find, type Match } from "./find.ts";
import type { Tool } from "./tool.ts";

type Found = {
  type: "prose" | "reasoning" | "action" | "final" | "native" | "invention";
  end: number;
  action?: Action;
  answer?: string;
  problem?: string;
};
export type Block = Found & { source: string };

const MENTION = /(?<!`)`<[^`\n]*`/; // `<action>` in backticks speaks of a tag, and is not one
const TAG = /<(\/?(?:action|final|think|thinking|thought)(?=[\s/>]|$)|observation\b)>?/;
const NATIVE = /<tool(?:_call|[\s>])|<function=|<invoke\b|<[|｜]+DSML|<\|channel\|>/;
const MARK = new RegExp(`${MENTION.source}|${TAG.source}|${NATIVE.source}`, "gi");
const FINAL_MARK = new RegExp(`${MENTION.source}|</?final\\s*>`, "gi");

export function scan(text: string, tools: Tool[]): Block[] {
  const blocks: Block[] = [];
  for (let at = 0; at < text.length; ) {
    const mark = find(MARK, text, at);
    let found: Found = { type: "prose", end: mark?.start ?? text.length };
    if (mark?.start === at) found = readBlock(text, mark, tools);
    // Some servers write the opening <think> for the model, so all before a lone end is reasoning.
    if (mark?.start === at && mark.text.toLowerCase() === "</think>") {
      blocks.splice(0, Infinity, {
        type: "reasoning",
        end: mark.end,
        source: text.slice(0, mark.end),
      });
    } else blocks.push({ ...found, source: text.slice(at, found.end) });
    at = found.end;
  }
  return blocks;
}

function readBlock(text: string, mark: Match, tools: Tool[]): Found {
  const { start, end } = mark;
  const tag = mark.groups[0]?.toLowerCase();
  switch (tag) {
    case "action":
      return { type: "action", ...readAction(text, start, tools) };
    case "/action":
      return { type: "prose", end, problem: "Your reply has a </action> that closes nothing." };
    case "final":
      return readFinal(text, end);
    case "observation":
      return { type: "invention", end: text.length };
    case "think":
    case "thinking":
    case "thought": {
      const close = find(new RegExp(`</${tag}\\s*>`, "gi"), text, end);
      return { type: "reasoning", end: close?.end ?? text.length };
    }
    default:
      return { type: tag || mark.text.startsWith("`") ? "prose" : "native", end };
  }
}

function readFinal(text: string, start: number): Found {
  let depth = 1;
  let mark = find(FINAL_MARK, text, start);
  for (; mark; mark = find(FINAL_MARK, text, mark.end)) {
    if (mark.text.startsWith("<")) depth += mark.text.startsWith("</") ? -1 : 1;
    if (depth === 0) break;
  }
  const answer = text.slice(start, mark?.start).trim();
  return { type: "final", end: mark?.end ?? text.length, answer };
}
