// Shows a turn's events to the person. Only a live display, the REPL's, streams the answer.
import type { Listener } from "./events.ts";
import { createProseFilter, type Part } from "./prose.ts";
import type { Screen } from "./screen.ts";

const LINE_CHARS = 90;

export function createDisplay(screen: Screen, live: boolean): Listener {
  let shown = "";
  let claimed = false; // what was shown is a <final>
  let filter = createProseFilter(show);

  function show(part: Part, text: string): void {
    if (part === "reasoning") screen.write("reasoning", text);
    if (part === "reasoning" || !live) return;
    if (part === "final" && !claimed) {
      screen.endLine();
      shown = "";
      claimed = true;
    }
    const fresh = shown ? text : text.trimStart();
    screen.write("model", fresh);
    shown += fresh;
  }

  function settle(withdrawn: boolean): void {
    if (shown && withdrawn) screen.line("note", "(That reply is withdrawn.)");
    shown = "";
    claimed = false;
    filter = createProseFilter(show);
  }

  return (event) => {
    switch (event.type) {
      case "request":
        return screen.spin();
      case "reasoning":
        return screen.write("reasoning", event.text);
      case "text":
        return filter(event.text);
      case "action":
        settle(claimed);
        screen.line("program", brief(`* ${event.tool} ${Object.values(event.args)[0] ?? ""}`));
        return screen.spin();
      case "observation":
        if (event.status === "ok" && event.tool === "todo") screen.line("note", event.text);
        if (event.status === "ok") return;
        return screen.line("error", `  ${event.tool}: ${gist(event.text)}`);
      case "unusable":
        settle(true);
        return screen.line("error", `Unusable reply: ${event.text.split("\n")[0]}`);
      case "verdict":
        if (event.accepted) return;
        settle(true);
        return screen.line("error", `Gate: ${event.text.split("\n")[0]}`);
      case "retry":
      case "warning":
        settle(event.type === "retry");
        screen.line("error", event.text);
        return screen.spin();
      case "notice":
        screen.line("note", event.text);
        return screen.spin();
      case "end": {
        const { answer } = event.outcome;
        // The filter can be wrong, and the parser has the last word.
        if (live && answer && !shown.includes(answer)) finish(answer);
        settle(!answer);
        screen.endLine();
        if (event.outcome.status !== "done") screen.line("error", event.outcome.reason);
      }
    }
  };

  function finish(answer: string): void {
    if (answer.startsWith(shown)) screen.write("model", answer.slice(shown.length));
    else screen.line("model", answer);
  }
}

function brief(text: string): string {
  const line = [...text.trim().split("\n", 1)[0]].slice(0, LINE_CHARS).join("");
  return line === text.trim() ? line : `${line} …`;
}

// A command's ending is on its last line. Other failures say what is wrong on their first.
function gist(text: string): string {
  return /\n\[(.*)\]$/.exec(text)?.[1] ?? text.split("\n", 1)[0];
}
