// Writes to the terminal in several voices. The model's goes to stdout, and all others to stderr.
import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

const VOICES = {
  model: [],
  reasoning: "dim",
  program: "cyan",
  note: "dim",
  error: "red",
} satisfies Record<string, Style>;

// An escape sequence in a reply could clear the screen, or write to the clipboard.
const CONTROL = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export type Voice = keyof typeof VOICES;
export type Screen = ReturnType<typeof createScreen>;

export function createScreen() {
  let midLine: Voice | undefined;

  function write(voice: Voice, text: string): void {
    if (text === "") return;
    if (midLine !== voice) endLine();
    const stream = voice === "model" ? process.stdout : process.stderr;
    const safe = text.replaceAll("\r", "").replace(CONTROL, "\ufffd");
    const colour = stream.isTTY && !process.env.NO_COLOR;
    stream.write(colour ? styleText(VOICES[voice], safe, { validateStream: false }) : safe);
    midLine = text.endsWith("\n") ? undefined : voice;
  }

  function endLine(): void {
    if (midLine) write(midLine, "\n");
  }

  function line(voice: Voice, text: string): void {
    endLine();
    write(voice, `${text}\n`);
  }

  return { write, line, endLine };
}
