// Rewrites a todo list so that every line starts with "- [ ] " or "- [x] ".
import { Refusal } from "./observation.ts";
import type { Span } from "./scan.ts";
import { findTool, type Tool } from "./tool.ts";

// This matches "- [x] Read it", "2) [ ] Fix it" and "[] Test it".
const CHECKBOX = /^(?:[-*+]|\d+[.)])?\s*\[(?<mark>.?)\]\s*(?<text>\S.*)$/;

export function tidyTodos(items: string): string {
  const list: string[] = [];
  for (const line of items.split("\n")) {
    if (line.trim() === "") continue;
    const item = CHECKBOX.exec(line.trim())?.groups;
    if (!item) {
      throw new Refusal(`Start every line with "- [ ]" or "- [x]". This does not: ${line.trim()}`);
    }
    const mark = item.mark.toLowerCase() === "x" ? "x" : " ";
    list.push(`- [${mark}] ${item.text}`);
  }
  return list.join("\n") || "(no todos)";
}

// Normally we drop an answer that comes with an action, since it cannot know the action's result.
// But ticking the last todo has no result to wait for. Returns that list, if the reply does only that.
export function todosTickedWithAnswer(spans: Span[], tools: Tool[]): string | undefined {
  const [call, ...others] = spans.flatMap((span) => span.calls ?? []);
  const hasAnswer = spans.some((span) => span.type === "final");
  if (!hasAnswer || !call || others.length > 0) return undefined;
  if (!findTool(tools, call.tool)?.mayJoinAnswer || !call.args.items) return undefined;
  const lines = String(call.args.items)
    .trim()
    .split(/\s*\n\s*/);
  const isTicked = (line: string) => /^x$/i.test(CHECKBOX.exec(line)?.groups?.mark ?? "");
  return lines.every(isTicked) ? tidyTodos(lines.join("\n")) : undefined;
}
