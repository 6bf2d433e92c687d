// Fixes or rejects formatting that a model adds to an argument by habit, such as a code fence.
import { type Args, isRaw, type Tool, valuesOfKind } from "./tool.ts";

const LONGEST_LIKELY_SECONDS = 3600;

const FENCED = /^(?<fence>`{3,}|~{3,})[\w+ -]*\r?\n(?<inside>.*)\n[ \t]*\k<fence>$/s;
const IN_BACKTICKS = /^(?<ticks>`{1,3})(?<inside>[^`]+)\k<ticks>$/;
const FENCE_LINE = /^[ \t]*(```|~~~)/m;
const QUOTED_OR_HEREDOC = /\\.|'[^']*'|"(?:[^"\\]|\\.)*"|<<.*|(?<=^|\s)#[^\n]*/gs;
const ENTITY = /&(amp|lt|gt|quot|apos|#\d+|#x[\da-f]+);/i;

export function unfenced(text: string): string {
  const inside = FENCED.exec(text)?.groups?.inside;
  return inside === undefined || FENCE_LINE.test(inside) ? text : inside.trim();
}

// Removes code fences and backticks. In bash, `ls` would run ls and then run ls's output too.
export function withoutMarkdown(args: Args, tool?: Tool): Args {
  const plain: Args = { ...args };
  for (const [name, value] of Object.entries(args)) {
    if (isRaw(name, tool)) continue;
    const trimmed = value.trim();
    const inBackticks = IN_BACKTICKS.exec(trimmed)?.groups?.inside;
    if (FENCED.test(trimmed)) plain[name] = unfenced(trimmed);
    else if (inBackticks && !inBackticks.includes("\n")) plain[name] = inBackticks;
  }
  return plain;
}

// Returns a correction for the model, if an argument has a mistake that we cannot safely fix.
export function findHabit(args: Args, tool: Tool): string | undefined {
  const [command = ""] = valuesOfKind("shell", args, tool);
  const [seconds = ""] = valuesOfKind("seconds", args, tool);
  const code = command.replace(QUOTED_OR_HEREDOC, "");
  if (code.includes("```") || FENCE_LINE.test(code)) return "Leave out the code fence.";
  const entity = ENTITY.exec(code)?.[0];
  if (entity) return `Values are raw text: write the character itself, and not ${entity}`;
  const isInMilliseconds = Number(seconds) > LONGEST_LIKELY_SECONDS && seconds.endsWith("000");
  if (isInMilliseconds) return "Give the time in seconds, not milliseconds.";
}
