// Draws the footer: the bottom rows, with a command's output, the spinner and the half-typed text.
import { render } from "./voices.ts";
import { columns, oneRow, takeWidth, widthOf } from "./width.ts";

// `before` and `after` are the typed text on each side of the cursor.
export type Draft = { before: string; after: string };
export type FooterState = { output: string[]; waitingSince?: number; draft?: Draft };

export const SPIN_MS = 500;
const SPINNER = "|/-\\";
// With wrapping off, each row takes exactly one screen line, even if we measured its width wrongly.
const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";
const ERASE_DOWN = "\r\x1b[J";
const UP = "\x1b[A";

export function createFooter() {
  let drawnRows = 0;

  function erase(): void {
    if (drawnRows > 0) process.stderr.write(UP.repeat(drawnRows - 1) + ERASE_DOWN);
    drawnRows = 0;
  }

  function draw({ output, waitingSince, draft }: FooterState): void {
    if (!process.stderr.isTTY) return;
    const rows = output.map((line) => render("note", oneRow(`  ${line}`)));
    const ticks =
      waitingSince === undefined ? 0 : Math.floor((Date.now() - waitingSince) / SPIN_MS);
    const seconds = Math.floor((ticks * SPIN_MS) / 1000);
    if (ticks > 0) rows.push(render("note", `${SPINNER[ticks % SPINNER.length]} ${seconds} s`));
    if (draft) rows.push(draftRow(draft));
    erase();
    if (rows.length > 0) process.stderr.write(WRAP_OFF + rows.join("\n") + WRAP_ON);
    drawnRows = rows.length;
  }

  return { draw, erase };
}

// A long draft scrolls sideways. We put the cursor at the typing position, because an input method
// (IME), as used for Chinese, draws there.
function draftRow({ before, after }: Draft): string {
  const room = columns() - "> ".length - 1;
  const left = takeWidth([...before].reverse(), room)
    .reverse()
    .join("");
  const right = takeWidth(after, room - widthOf(left)).join("");
  return render("person", `> ${left}${right}`) + "\b".repeat(widthOf(right));
}
