// The todo tool. It keeps nothing: the list is its latest observation, which is in the log.
import { Refusal, type Tool } from "../tool.ts";

const CHECKBOX = /^(?:[-*+]|\d+[.)])?\s*\[(.?)\]\s*(\S.*)$/;

export const todo: Tool = {
  name: "todo",
  description:
    'Plan a long task. Send the whole list each time, as lines "- [ ] open", "- [x] done".',
  parameters: ["items"],
  readOnly: true,
  run({ items }) {
    const lines = items
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    const list = lines.map((line) => {
      const [, mark, text] = CHECKBOX.exec(line) ?? [];
      if (!text)
        throw new Refusal(`Start every line with "- [ ]" or "- [x]". This does not: ${line}`);
      return `- [${/x/i.test(mark) ? "x" : " "}] ${text}`;
    });
    return list.join("\n") || "(no todos)";
  },
};

export function openTodos(list = ""): string {
  return list.match(/^- \[ \] .*/gm)?.join("\n") ?? "";
}
