// Shows the title of a fence such as ```ts title="day2/agent.ts", and shades the lines of a diff.
import type { ShikiTransformer } from "shiki";
import type { MarkdownRenderer } from "vitepress";

export const CODE_THEMES = { light: "github-light-default", dark: "github-dark-default" } as const;

const TITLE = / title="([^"]*)"/;

export function showTitles(md: MarkdownRenderer): void {
  const renderFence = md.renderer.rules.fence;
  if (!renderFence) throw new Error("VitePress no longer renders fences as expected.");
  md.renderer.rules.fence = (tokens, index, ...others) => {
    const title = TITLE.exec(tokens[index].info)?.[1];
    // VitePress would read the 2 in "day2" as a request to highlight line 2.
    tokens[index].info = tokens[index].info.replace(TITLE, "");
    const code = renderFence(tokens, index, ...others);
    if (!title) return code;
    const caption = `<figcaption>${md.utils.escapeHtml(title)}</figcaption>`;
    return `<figure class="titled-code">${caption}${code}</figure>`;
  };
}

export const shadeDiffs: ShikiTransformer = {
  line(node, number) {
    if (this.options.lang !== "diff") return;
    const sign = this.source.split("\n")[number - 1][0];
    if (sign === "+") this.addClassToHast(node, "added");
    if (sign === "-") this.addClassToHast(node, "removed");
  },
};
