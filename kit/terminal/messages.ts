// Joins typed lines into messages. A pasted block is one message, and a final \ continues a line.
import type { Interface } from "node:readline";

const BURST_MS = 10; // Nobody types a whole line this fast.
const MARK_PASTES = "\x1b[?2004h"; // This turns on bracketed paste, which marks a paste's ends.
const STOP_MARKING_PASTES = "\x1b[?2004l";

type Handlers = { onMessage: (message: string) => void; onContinue: () => void };

export function gatherMessages(readline: Interface, { onMessage, onContinue }: Handlers) {
  const lines: string[] = [];
  let isPasting = false;
  let timer: NodeJS.Timeout | undefined;

  function send(): void {
    if (lines.length > 0) onMessage(lines.splice(0).join("\n"));
  }

  // If more has been typed by now, the line was part of a paste that the terminal did not mark.
  function afterPause(): void {
    if (readline.line !== "") return;
    const last = lines.at(-1) ?? "";
    if (last.endsWith("\\")) {
      lines[lines.length - 1] = last.slice(0, -1);
      onContinue();
    } else {
      send();
    }
  }

  const markPastes = () => process.stderr.write(MARK_PASTES);
  markPastes();
  process.on("SIGCONT", markPastes);
  process.on("exit", () => process.stderr.write(STOP_MARKING_PASTES));
  process.stdin.on("keypress", (_, key: { name?: string }) => {
    if (key.name === "paste-start") isPasting = true;
    if (key.name === "paste-end") isPasting = false;
  });
  readline.on("line", (line) => {
    lines.push(line);
    clearTimeout(timer);
    if (!isPasting) timer = setTimeout(afterPause, BURST_MS);
  });
  readline.on("close", () => {
    if (!isPasting) send();
  });

  return {
    isPasting: () => isPasting,
    isUnfinished: () => lines.length > 0,
    earlierLines: lines,
    markPastes,
  };
}
