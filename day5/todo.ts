// The todo tool. It stores nothing itself: the current list is its latest observation in the log.
import type { Tool } from "../kit/protocol/index.ts";
import * as protocol from "../kit/protocol/index.ts";
import type { Event } from "../kit/turn/index.ts";

export const todo: Tool = {
  name: "todo",
  description: 'Plan a long task. Send the whole list each time: "- [ ] open", "- [x] done".',
  example: '<action tool="todo"><items>LIST</items></action>',
  parameters: ["items"],
  kinds: { items: "word" },
  readOnly: true,
  isPlan: true,
  mayJoinAnswer: true, // Models often tick the last item and answer in the same reply.
  run: (args) => protocol.tidyTodos(args.items),
};

export function latestTodos(events: Event[]): string {
  let list = "";
  for (const event of events) {
    if (event.type === "todos") list = event.text; // This event carries a copy of the list.
    if (event.type === "observation" && event.tool === "todo" && event.status === "ok") {
      list = event.text;
    }
  }
  return list;
}
