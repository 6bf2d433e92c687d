// The log is a file with everything that happened. `view` is the part that the model still sees.
import fs from "node:fs";
import * as memory from "../kit/memory/index.ts";
import type { Event, Summary } from "../kit/turn/index.ts";
import { settings, terminal, workspace } from "./setup.ts";
import { whatStays } from "./split.ts";

export const session = memory.openSession(settings.home, settings.root, settings.keys);
export let view: Event[] = [];

// We write the log first. If that fails, the turn stops before anything can happen unrecorded.
export function remember(event: Event): void {
  const line = () => `${JSON.stringify({ ...session.withoutKeys(event), at: Date.now() })}\n`;
  const isLogged = session.withLog(event, (file) => fs.appendFileSync(file, line()));
  if (isLogged) addToView(event); // Other events, such as streamed text, are only for the screen.
  // If compaction removed a file's text, the model must read the file again before overwriting it.
  if (event.type === "summary") workspace.recall(view);
  terminal.show(event);
}

// A running session and a resumed session both use this function, so they build the same view.
function addToView(event: Event): void {
  if (event.type === "summary") view = viewAfter(event);
  else view.push(event);
}

export function viewAfter(summary: Summary): Event[] {
  return [summary, ...whatStays(view, summary.kept)];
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
