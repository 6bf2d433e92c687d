// Draws each Mermaid diagram as SVG at build time, so a visitor never has to download Mermaid.
import mermaid from "mermaid";
import type { MarkdownRenderer } from "vitepress";

// The stylesheet shows one of these two drawings, depending on the width of the page.
const COLUMNS_PX = { wide: 760, narrow: 350 };
const FONT_PX = 15;
const SMALLEST_FONT_PX = 11.5; // A diagram that needs smaller text scrolls sideways instead.
const SMALLEST_SCALE = SMALLEST_FONT_PX / FONT_PX;
const DIRECTION = /(?<=(?:flowchart|graph|direction) )(LR|TB|TD)\b/g;

await mermaid.preload({ types: ["flowchart", "sequence"], themes: ["base"] });

export function drawDiagrams(md: MarkdownRenderer): void {
  const renderFence = md.renderer.rules.fence;
  if (!renderFence) throw new Error("VitePress no longer renders fences as expected.");
  md.renderer.rules.fence = (tokens, index, ...others) => {
    const { info, content } = tokens[index];
    if (info.trim() !== "mermaid") return renderFence(tokens, index, ...others);
    const drawings = Object.entries(COLUMNS_PX).map(([name, columnPx]) => {
      const { svg, width } = drawToFit(content, `diagram-${index}-${name}`, columnPx);
      const minWidth = Math.round(width * SMALLEST_SCALE);
      // Mermaid gives the drawing role="img", which would hide its labels from a screen reader.
      const readable = svg.replace('role="img"', 'role="group"');
      return `<div class="${name}" style="min-width: ${minWidth}px">${readable}</div>`;
    });
    return `<figure class="diagram" tabindex="0" v-pre>${drawings.join("")}</figure>`;
  };
}

// If the diagram is too wide as written, this tries it turned on its side, or with wrapped labels.
function drawToFit(source: string, id: string, columnPx: number) {
  const turned = source.replace(DIRECTION, (direction) => (direction === "LR" ? "TB" : "LR"));
  const drawings = [
    draw(source, id, { wrap: false, width: 120, actorMargin: 40 }),
    draw(turned, id, { wrap: true, width: 104, actorMargin: 46 }),
  ];
  const fitting = drawings.find(({ width }) => width * SMALLEST_SCALE <= columnPx);
  return fitting ?? drawings.sort((a, b) => a.width - b.width)[0];
}

function draw(source: string, id: string, sequence: object) {
  return mermaid.renderSync(source, {
    id,
    config: {
      theme: "base",
      themeVariables: { fontSize: `${FONT_PX}px` },
      flowchart: { minNodeWidth: 40, padding: 10, nodeSpacing: 24, rankSpacing: 24 },
      sequence: { mirrorActors: false, height: 40, diagramMarginX: 4, ...sequence },
    },
  });
}
