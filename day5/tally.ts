// Adds up what the current turn has done and cost, by listening to its events.
import type { Listener } from "./events.ts";
import type { Tool } from "./tool.ts";

export type Tally = ReturnType<typeof emptyTally>;

export function emptyTally() {
  return {
    start: Date.now(),
    steps: 0,
    usage: { input: 0, cached: 0, output: 0 },
    changed: false, // it wrote or ran something
    setTodos: false,
    verified: null as boolean | null,
  };
}

export function keepTally(tally: Tally, tools: Tool[]): Listener {
  return (event) => {
    if (event.type === "task") Object.assign(tally, emptyTally());
    if (event.type === "reply") tally.steps++;
    if (event.type === "verdict") tally.verified = event.verified ?? tally.verified;
    if (event.type === "usage") {
      for (const kind of ["input", "cached", "output"] as const)
        tally.usage[kind] += event.usage[kind];
    }
    if (event.type === "observation") {
      // A file tool that fails has changed nothing, but a command that fails may have.
      const ran = event.status === "ok" || (event.status === "failed" && event.tool === "bash");
      tally.changed ||= ran && tools.some(({ name, readOnly }) => name === event.tool && !readOnly);
      tally.setTodos ||= ran && event.tool === "todo";
    }
  };
}
