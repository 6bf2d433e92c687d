// The log holds all that has happened. The view is the part of it that the model still sees.
import fs from "node:fs";
import * as files from "../kit/files/index.ts";
import * as memory from "../kit/memory/index.ts";
import type { Event, Summary } from "../kit/turn/index.ts";
import * as turn from "../kit/turn/index.ts";
import { whatStays } from "./cut.ts";
import { settings, terminal, workspace } from "./setup.ts";
import { latestTodos } from "./todo.ts";

export const session = memory.openSession(settings.home, settings.root, settings.keys);
export const tally = turn.keepTally(); // It adds up what this turn has done and cost.
export const changes = files.trackChanges(settings, workspace, remember);
export let view: Event[] = [];

// The log comes first, so that nothing happens which it could not record.
export function remember(event: Event): void {
  const line = () => `${JSON.stringify({ ...session.withoutKeys(event), at: Date.now() })}\n`;
  const isLogged = session.withLog(event, (file) => fs.appendFileSync(file, line()));
  if (isLogged) addToView(event); // The rest, such as each piece of a reply, is only for the screen.
  if (event.type === "summary") workspace.recall(view); // A file that has left the view is unseen.
  if (event.type === "attempt") workspace.recall([]);
  tally.add(event);
  changes.add(event);
  terminal.show(event);
}

// A live run and a resumed one both build the view with this, so they cannot disagree.
function addToView(event: Event): void {
  if (event.type === "summary") view = viewAfter(event);
  else if (event.type === "attempt") view = [event];
  else view.push(event);
}

export function viewAfter(summary: Summary): Event[] {
  const todos: Event = { type: "todos", text: latestTodos(view) }; // A summary might forget them.
  return [summary, todos, ...whatStays(view, summary.kept)];
}

export function resume(id: string): void {
  const events = session.reopen(id, terminal.show);
  view = [];
  for (const event of events) addToView(event);
  workspace.recall(view);
}

export function forget(): void {
  session.close();
  view = [];
}
