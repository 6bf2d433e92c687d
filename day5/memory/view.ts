// The view: what the model sees of the log. It is derived, so shrinking it loses nothing.
import type { Event } from "../events.ts";
import type { Observation } from "../observation.ts";

// A task or a reply, with all that came of it. Compaction keeps or drops a block whole.
export type Block = {
  type: Event["type"];
  text: string;
  tools: string[]; // one for each of its actions
  started: number; // how many of them began
  observations: Observation[];
  feedback: string[];
};
export type View = {
  summary: string;
  todos?: string;
  pinned?: string; // the todos as of the last summary, which may have replaced their observation
  blocks: Block[];
};

export function emptyView(): View {
  return { summary: "", blocks: [] };
}

// A live run and a resumed one both build the view with this, so they cannot disagree.
export function advance(view: View, event: Event): void {
  const last = view.blocks.at(-1);
  if (event.type === "task" || event.type === "reply") {
    const { type, text, tools } = event;
    view.blocks.push({ type, text, tools, started: 0, observations: [], feedback: [] });
  }
  if (event.type === "action" && last) last.started++;
  if (event.type === "observation") last?.observations.push(event);
  if (event.type === "unusable") last?.feedback.push(event.text);
  if (event.type === "undo") {
    view.blocks.push({ ...event, tools: [], started: 0, observations: [], feedback: [] });
  }
  if (event.type === "warning") last?.feedback.push(event.text);
  if (event.type === "verdict" && !event.accepted) last?.feedback.push(event.text);
  if (event.type === "observation" && event.tool === "todo" && event.status === "ok") {
    view.todos = event.text;
  }
  if (event.type === "summary") {
    const task = currentTask(view);
    view.blocks = view.blocks.filter(
      (block, i, all) => block === task || i >= all.length - event.kept,
    );
    view.summary = event.text;
    view.pinned = view.todos;
  }
}

export function currentTask(view: View): Block | undefined {
  return view.blocks.findLast((block) => block.type === "task");
}
