// Defines the "voices": the kinds of text on the screen, each with a colour and an output stream.
import { styleText } from "node:util";

export type Style = Parameters<typeof styleText>[0];
export type Voice = keyof typeof VOICES;

const VOICES = {
  model: [],
  verbatim: [], // These are the model's words too, but never styled as Markdown.
  reasoning: "dim",
  program: "cyan",
  person: [],
  question: "bold",
  added: "green",
  note: "dim",
  error: "red",
} satisfies Record<string, Style>;

// An escape sequence in a reply could clear the screen, or write to the clipboard.
const CONTROL = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

// The model's words go to stdout, and all else to stderr.
export function streamOf(voice: Voice): NodeJS.WriteStream {
  return voice === "model" || voice === "verbatim" ? process.stdout : process.stderr;
}

export function render(voice: Voice, text: string, style: Style = VOICES[voice]): string {
  const safe = text.replaceAll("\r", "").replace(CONTROL, "\ufffd");
  const hasColour = streamOf(voice).isTTY && !process.env.NO_COLOR;
  return hasColour ? styleText(style, safe, { validateStream: false }) : safe;
}
