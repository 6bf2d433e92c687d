// Makes VitePress read our Markdown as GitHub does.
import type { MarkdownRenderer } from "vitepress";

// This matches the name in an opening or closing tag.
const TAG = /<(\/?([a-z][\w-]*))/gi;
const HTML = "a b br code details div em i img kbd p pre strong sub summary sup".split(" ");
const WIDGETS = ["BeTheModel", "Compare", "StepThrough"];

// "Step 1: `fetch`" becomes "step-1-fetch", so a link to a heading works in both places.
export function slugify(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");
}

// Vue would read <final> as a component and {{ x }} as an expression. In our pages both are text.
export function keepTextAsText(md: MarkdownRenderer): void {
  const { rules } = md.renderer;
  for (const name of ["text", "code_inline", "html_inline", "html_block"]) {
    const render = rules[name];
    if (!render) continue;
    rules[name] = (...args) =>
      render(...args)
        .replace(TAG, escapeUnknownTag)
        .replaceAll("{{", "&#123;&#123;");
  }
}

function escapeUnknownTag(tag: string, rest: string, name: string): string {
  return HTML.includes(name) || WIDGETS.includes(name) ? tag : `&lt;${rest}`;
}
