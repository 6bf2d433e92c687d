// Wraps the screen to style the model's Markdown as it streams: headings, bold and code.
import type { Screen } from "./screen.ts";

const WHOLE_LINE = /^(?:```.*|#{1,6} .*)\n/;
const SPAN = /^(?:`([^`\n]+)`|\*\*([^*\s][^*\n]*)\*\*| +|[^`*#\n]+|\n)/;
const LONGEST_SPAN = 200; // characters to wait for a closing mark

export function withMarkdown(screen: Screen): Screen {
  if (!process.stdout.isTTY || process.env.NO_COLOR) return screen;
  let held = "";
  let lineStart = true;
  let inWord = false; // where ** is a power or a glob
  let fenced = false;

  function drain(ending: boolean): void {
    while (held) {
      const line = lineStart ? WHOLE_LINE.exec(held)?.[0] : undefined;
      const span: string[] | null = inWord && held[0] === "*" ? ["*"] : SPAN.exec(held);
      const mayClose = !ending && !held.includes("\n") && held.length < LONGEST_SPAN;
      if (!line && !span && mayClose) return;
      const source = line ?? span?.[0] ?? held[0];
      if (line?.startsWith("```")) {
        fenced = !fenced;
        screen.write("model", source, "dim");
      } else if (fenced) screen.write("model", source, "cyan");
      else if (line) screen.write("model", source.replace(/^#+ /, ""), "bold");
      else if (span?.[1]) screen.write("model", span[1], "cyan");
      else screen.write("model", span?.[2] ?? source, span?.[2] ? "bold" : []);
      held = held.slice(source.length);
      lineStart = source.endsWith("\n") || (lineStart && source.trim() === "");
      inWord = /[\w/]$/.test(source) || (inWord && source === "*");
    }
    if (ending) [lineStart, inWord, fenced] = [true, false, false];
  }

  const styled: Screen = {
    write(voice, text) {
      if (voice === "model") held += text;
      drain(voice !== "model");
      if (voice !== "model") screen.write(voice, text);
    },
    line(voice, text) {
      styled.endLine();
      styled.write(voice, `${text}\n`);
    },
    endLine() {
      drain(true);
      screen.endLine();
    },
    spin() {
      drain(true);
      screen.spin();
    },
  };
  return styled;
}
