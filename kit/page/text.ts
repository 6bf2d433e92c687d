// Formats two kinds of text as HTML: a diff, and an answer that contains Markdown code.
import type { FileChange } from "../turn/index.ts";
import { block, type Html, html } from "./html.ts";

const FENCE = /^ *(`{3,}|~{3,}).*\n([\s\S]*?)\n? *\1 *$\n?/gm; // This matches a fenced code block.
const INLINE_CODE = /`([^`\n]+)`/;

export function diffOf(diff: string): Html {
  const rows = diff.split("\n").map((row) => {
    if (row.startsWith("+")) return html`<ins>${row}\n</ins>`;
    return row.startsWith("-") ? html`<del>${row}\n</del>` : `${row}\n`;
  });
  return block(rows);
}

export function bodyOfChange({ diff, note }: FileChange): Html {
  return html`${diff && diffOf(diff)}${note && html`<p class="quiet">${note}</p>`}`;
}

export function headingOfChange(change: FileChange): Html {
  return html`<code>${change.path}</code>${fateOf(change)}`;
}

export function fateOf({ before, after }: FileChange): string {
  if (!after) return " (deleted)";
  return before ? "" : " (new)";
}

// `split` includes the captured groups, so the pieces repeat as: text, fence, code.
export function proseOf(markdown: string): Html {
  const parts = markdown.split(FENCE).map((piece, i) => {
    if (i % 3 === 1) return undefined; // This is the fence itself.
    if (i % 3 === 2) return block(html`<code>${piece}</code>`);
    return piece.split(INLINE_CODE).map((text, j) => (j % 2 ? html`<code>${text}</code>` : text));
  });
  return html`<div class="model">${parts}</div>`;
}
