// Shows a turn's events to the person. Only a live display, the REPL's, streams the answer.
import type { Listener } from "./events.ts";
import type { Screen } from "./screen.ts";

export function createDisplay(screen: Screen, live: boolean): Listener {
  let shown = "";
  return (event) => {
    switch (event.type) {
      case "reasoning":
        return screen.write("reasoning", event.text);
      case "text":
        if (live) screen.write("model", event.text);
        if (live) shown += event.text;
        return;
      case "end":
        screen.endLine();
        if (shown && !event.outcome.answer) screen.line("note", "(That reply is withdrawn.)");
        if (event.outcome.status !== "done") screen.line("error", event.outcome.reason);
        shown = "";
    }
  };
}
