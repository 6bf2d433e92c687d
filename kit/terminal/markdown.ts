// Wraps the screen to style the model's Markdown as it streams: headings, bold and code.
import { type Screen, withFilter } from "./screen.ts";
import type { Style, Voice } from "./voices.ts";

// `source` is what the model wrote, and `text` is what is shown for it.
type Token = { source: string; text: string; style: Style };

const FENCE_LINE = /^```.*\n/;
const HEADING = /^#{1,6} (.*\n)/;
const CODE = /^`([^`\n]+)`/;
const BOLD = /^\*\*([^*\s][^*\n]*)\*\*/;
const PLAIN = /^(?: +|[^`*#\n]+|\n)/;
const LONGEST_SPAN_CHARS = 200; // This is how long we wait for a closing mark.

export function withMarkdown(screen: Screen): Screen {
  if (!process.stdout.isTTY || process.env.NO_COLOR) return screen;
  let held = "";
  let atLineStart = true;
  let inWord = false; // Inside a word, ** is not bold: 2**8, src/**.
  let inFence = false;

  // Returns undefined if `held` starts with a mark, such as ` or **, that is not closed yet.
  function nextToken(): Token | undefined {
    const fence = atLineStart && FENCE_LINE.exec(held);
    if (fence) {
      inFence = !inFence;
      return { source: fence[0], text: fence[0], style: "dim" };
    }
    const heading = atLineStart && HEADING.exec(held);
    if (heading) return styledToken(heading, "bold");
    if (inWord && held.startsWith("*")) return plainToken("*");
    const code = CODE.exec(held);
    if (code) return styledToken(code, "cyan");
    const bold = BOLD.exec(held);
    if (bold) return styledToken(bold, "bold");
    const plain = PLAIN.exec(held);
    return plain ? plainToken(plain[0]) : undefined;
  }

  function styledToken([source, text]: string[], style: Style): Token {
    return inFence ? plainToken(source) : { source, text, style };
  }

  function plainToken(source: string): Token {
    return { source, text: source, style: inFence ? "cyan" : [] };
  }

  function writeHeld(moreMayCome: boolean): void {
    while (held) {
      const token = nextToken();
      const mayYetClose = moreMayCome && !held.includes("\n") && held.length < LONGEST_SPAN_CHARS;
      if (!token && mayYetClose) return;
      const { source, text, style } = token ?? plainToken(held[0]);
      screen.write("model", text, style);
      held = held.slice(source.length);
      atLineStart = source.endsWith("\n") || (atLineStart && source.trim() === "");
      inWord = /[\w/]$/.test(source) || (inWord && source === "*");
    }
  }

  function endText(): void {
    writeHeld(false);
    atLineStart = true;
    inWord = false;
    inFence = false;
  }

  function write(voice: Voice, text: string): void {
    if (voice === "model") {
      held += text;
      writeHeld(true);
    } else {
      endText();
      screen.write(voice, text);
    }
  }

  return withFilter(screen, write, endText);
}
