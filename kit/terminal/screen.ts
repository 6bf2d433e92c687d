// Writes text to the terminal above the footer, in a "voice" (see voices.ts).
import { createFooter, type Draft, type FooterState, SPIN_MS } from "./footer.ts";
import { render, type Style, streamOf, type Voice } from "./voices.ts";

export type Screen = ReturnType<typeof createScreen>;

export function createScreen() {
  const footer = createFooter();
  const state: FooterState = { output: [] };
  let openLine: Voice | undefined; // This voice has written a line, and not yet ended it.
  let held: { voice: Voice; rendered: string }[] = [];
  let spinner: NodeJS.Timeout | undefined;

  // The footer needs a line of its own, so while the user types, we write only complete lines.
  function write(voice: Voice, text: string, style?: Style): void {
    if (text === "") return;
    stopSpinning();
    if (openLine && openLine !== voice) write(openLine, "\n");
    const wholeLinesEnd = state.draft ? text.lastIndexOf("\n") + 1 : text.length;
    if (wholeLinesEnd > 0) {
      held.push({ voice, rendered: render(voice, text.slice(0, wholeLinesEnd), style) });
      flush();
    }
    const rest = text.slice(wholeLinesEnd);
    if (rest) held.push({ voice, rendered: render(voice, rest, style) });
    openLine = text.endsWith("\n") ? undefined : voice;
    redraw();
  }

  function flush(): void {
    footer.erase();
    for (const { voice, rendered } of held) streamOf(voice).write(rendered);
    held = [];
  }

  function redraw(): void {
    if (!openLine || state.draft) footer.draw(state);
  }

  function endLine(): void {
    if (openLine) write(openLine, "\n");
    stopSpinning();
    redraw();
  }

  function line(voice: Voice, text: string): void {
    endLine();
    write(voice, `${text}\n`);
  }

  // Shows a spinner and the elapsed seconds, until the next write.
  function spin(): void {
    if (!process.stderr.isTTY) return;
    endLine();
    state.waitingSince = Date.now();
    spinner = setInterval(redraw, SPIN_MS).unref();
  }

  function stopSpinning(): void {
    clearInterval(spinner);
    state.waitingSince = undefined;
  }

  // Shows a running command's last lines, in place of those that were shown before.
  function showOutput(lines: string[]): void {
    if (lines.join() === state.output.join()) return;
    state.output = lines;
    redraw();
  }

  function showDraft(draft: Draft | undefined): void {
    if (!draft && !state.draft) return;
    if (draft && !state.draft && openLine) write(openLine, "\n");
    state.draft = draft;
    if (!draft) flush();
    redraw();
  }

  function ring(): void {
    if (process.stderr.isTTY) process.stderr.write("\x07");
  }

  return { ring, write, line, endLine, spin, showOutput, showDraft };
}

// Returns a screen that sends all its text through `write`, which may hold some of the text back.
// `flush` must print what is held. It is called before a line ends, and before the spinner starts.
export function withFilter(screen: Screen, write: Screen["write"], flush: () => void): Screen {
  function endLine(): void {
    flush();
    screen.endLine();
  }

  function line(voice: Voice, text: string): void {
    endLine();
    write(voice, `${text}\n`);
  }

  function spin(): void {
    flush();
    screen.spin();
  }

  return { ...screen, write, line, endLine, spin };
}
