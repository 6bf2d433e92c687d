// Draws the default display: the model's text without its tags, and one line for each action.
import { type Changed, type Listener, nameSome } from "../turn/index.ts";
import { showShortDiff } from "./diffs.ts";
import { createProseFilter, type Section } from "./prose.ts";
import type { Screen } from "./screen.ts";
import { oneRow } from "./width.ts";

const RECAP_LINES = 4;

export function briefDisplay(screen: Screen, live: boolean): Listener {
  let shown = "";
  let shownIsFinal = false;
  let isInTurn = false;
  let filter = createProseFilter(showWords);

  function showWords(section: Section, text: string): void {
    if (section === "reasoning") screen.write("reasoning", text);
    if (section === "reasoning" || !live) return;
    if (section === "final" && !shownIsFinal) {
      screen.endLine();
      shown = "";
      shownIsFinal = true;
    }
    const fresh = shown ? text : text.trimStart();
    screen.write("model", fresh);
    shown += fresh;
  }

  // The filter may have hidden a part of the answer by mistake, so we print what is missing.
  function completeAnswer(answer: string): void {
    if (shown.includes(answer)) return;
    if (answer.startsWith(shown)) screen.write("model", answer.slice(shown.length));
    else screen.line("model", answer);
  }

  // A turn's command leaves its last lines on the screen. A user's !command is printed elsewhere.
  function showOutput(lines: string[], done: boolean): void {
    screen.showOutput(done ? [] : lines);
    if (!done || !isInTurn) return;
    for (const line of lines) screen.line("note", oneRow(`  ${line}`));
  }

  function endReply(isWithdrawn: boolean): void {
    if (shown && isWithdrawn) screen.line("note", "(That reply is withdrawn.)");
    shown = "";
    shownIsFinal = false;
    filter = createProseFilter(showWords);
  }

  return (event) => {
    switch (event.type) {
      case "step":
        isInTurn = true;
        return screen.spin();
      case "output":
        return showOutput(event.text.split("\n").filter(Boolean), event.done);
      case "edited":
        return showShortDiff(screen, event.diff);
      case "rules":
        return screen.line("note", `  Rules: ${event.path}`);
      case "recap":
        for (const { task, answer } of event.turns) {
          screen.line("person", oneRow(`> ${task}`));
          for (const line of answer.split("\n").filter(Boolean).slice(0, RECAP_LINES))
            screen.line("note", oneRow(line));
        }
        return;
      case "reasoning":
        return screen.write("reasoning", event.text);
      case "text":
        return filter(event.text);
      case "action": {
        endReply(shownIsFinal);
        const [firstArgument = ""] = Object.values(event.args);
        screen.line("program", oneRow(`* ${event.tool} ${firstArgument}`));
        return screen.spin();
      }
      case "observation":
        endReply(shownIsFinal); // An action that is refused early has no "action" event.
        if (event.isPlan) screen.line("note", event.text);
        if (event.status === "ok") return;
        return screen.line("error", `  ${event.tool}: ${event.headline ?? firstLine(event.text)}`);
      case "unusable":
        endReply(true);
        return screen.line("error", `Unusable reply: ${firstLine(event.text)}`);
      case "verdict":
        if (event.accepted) return;
        endReply(true);
        return screen.line("error", `Gate: ${event.reason ?? firstLine(event.text)}`);
      case "summary":
        if (event.failure) screen.line("error", `${event.failure}\nThe older steps were dropped.`);
        else screen.line("note", event.text.replace(/^/gm, "  "));
        return;
      case "retry":
      case "warning":
        endReply(event.type === "retry");
        screen.line("error", event.text);
        return screen.spin();
      case "attempt":
        endReply(true);
        screen.line("error", event.text);
        return screen.line("error", `Attempt ${event.attempt} starts with an empty context.`);
      case "check":
        return screen.line("note", `Checking with ${event.command}`);
      case "changed":
        if (event.by === "rollback") screen.line("note", describeRollback(event));
        return;
      case "todos":
      case "notice":
        return screen.line("note", event.text);
      case "end":
        isInTurn = false;
        if (live && event.outcome.answer) completeAnswer(event.outcome.answer);
        return endReply(!event.outcome.answer);
    }
  };
}

// Every file is named, because one of them may contain an edit that the user saved.
function describeRollback({ files, copies, left = [] }: Changed): string {
  const lines = [`Rolled back: ${files.map(({ path }) => path).join(", ") || "no file"}`];
  if (copies) lines.push(`The versions that were rolled back are kept in ${copies}`);
  if (left.length > 0) lines.push(`Not rolled back: ${nameSome(left)}`);
  return lines.join("\n");
}

function firstLine(text: string): string {
  return text.split("\n", 1)[0];
}
