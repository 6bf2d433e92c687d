// Defines two displays that print replies unfiltered. `tagDisplay` also labels who wrote what.
import type { Observation } from "../protocol/index.ts";
import type { Listener } from "../turn/index.ts";
import type { Screen } from "./screen.ts";

const WITHDRAWN = "(That reply is withdrawn.)";

export function plainDisplay(screen: Screen, live: boolean): Listener {
  let hasShownText = false;
  return (event) => {
    if (event.type === "reasoning") screen.write("reasoning", event.text);
    if (event.type === "notice") screen.line("note", event.text);
    if (event.type === "text" && live) {
      screen.write("model", event.text);
      hasShownText = true;
    }
    if (event.type === "end") {
      if (hasShownText && !event.outcome.answer) screen.line("note", WITHDRAWN);
      hasShownText = false;
    }
  };
}

export function tagDisplay(formatObservation: (observation: Observation) => string) {
  return (screen: Screen, live: boolean): Listener => {
    let reply = "";

    function showProgram(text: string): void {
      // Under -p a reply has been held back, since it might have been the answer.
      if (reply && !live) screen.line("note", `[model]\n${reply}`);
      if (live && /<final>/i.test(reply)) screen.line("note", "(That answer is withdrawn.)");
      reply = "";
      screen.line("program", `[program]\n${text}`);
    }

    return (event) => {
      if (event.type === "reasoning") screen.write("reasoning", event.text);
      if (event.type === "notice") screen.line("note", event.text);
      if (event.type === "observation") showProgram(formatObservation(event));
      if (event.type === "unusable") showProgram(event.text);
      if (event.type === "text") {
        if (live && !reply) screen.line("note", "[model]");
        if (live) screen.write("verbatim", event.text);
        reply += event.text;
      }
      if (event.type === "end") {
        if (live && reply && !event.outcome.answer) screen.line("note", WITHDRAWN);
        reply = "";
      }
    };
  };
}
