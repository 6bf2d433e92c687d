// Colours source code for the widgets at build time, with the same themes as the lessons' code.
import { existsSync, readFileSync } from "node:fs";
import { createHighlighter } from "shiki";
import type { Token } from "../data.ts";
import { CODE_THEMES } from "../markdown/fences.ts";

const shiki = await createHighlighter({ langs: ["ts"], themes: Object.values(CODE_THEMES) });
const highlighted = new Map<string, Token[][]>();

// Returns the tokens of each line. A file that does not exist has no lines.
export function highlightFile(path: string): Token[][] {
  if (!existsSync(path)) return [];
  const code = readFileSync(path, "utf8");
  const lines = highlighted.get(code) ?? highlight(code);
  highlighted.set(code, lines);
  return lines;
}

function highlight(code: string): Token[][] {
  const lines = shiki.codeToTokensWithThemes(code, { lang: "ts", themes: CODE_THEMES });
  return lines.map((tokens) =>
    tokens.map(({ content, variants: { light, dark } }) => [
      content,
      light.color ?? "",
      dark.color ?? "",
    ]),
  );
}
