// Shows a turn's events to the person. Only a live display, the REPL's, streams the answer.
import type { Listener } from "./events.ts";
import { formatObservation } from "./observation.ts";
import type { Screen } from "./screen.ts";

export function createDisplay(screen: Screen, live: boolean): Listener {
  let shown = "";
  let held = ""; // a reply waits here until it is known not to be the answer

  function showProgram(text: string): void {
    if (held) screen.line("note", `[model]\n${held}`);
    if (/<final>/i.test(shown)) screen.line("note", "(That answer is withdrawn.)");
    shown = held = "";
    screen.line("program", `[program]\n${text}`);
  }

  return (event) => {
    switch (event.type) {
      case "reasoning":
        return screen.write("reasoning", event.text);
      case "text":
        if (live && !shown) screen.line("note", "[model]");
        if (live) screen.write("model", event.text);
        if (live) shown += event.text;
        else held += event.text;
        return;
      case "observation":
        return showProgram(formatObservation(event));
      case "unusable":
        return showProgram(event.text);
      case "notice":
        return screen.line("note", event.text);
      case "end":
        screen.endLine();
        if (shown && !event.outcome.answer) screen.line("note", "(That reply is withdrawn.)");
        if (event.outcome.status !== "done") screen.line("error", event.outcome.reason);
        shown = "";
    }
  };
}
