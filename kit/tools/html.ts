// Turns a web page's HTML into readable text, in which links keep their addresses.

// HIDDEN matches a comment, or an element with no readable text, such as <script>.
const HIDDEN =
  /<!--.*?(?:-->|$)|<(script|style|svg|template)(?:\s[^<>]*)?(?<!\/)>.*?(?:<\/\1\s*>|$)/;
const TAG = /<(?<slash>\/?)(?<name>[a-z!?][\w-]*)(?<attributes>(?:[\s/][^<>]*)?)>/;
const MARKUP = new RegExp(`${HIDDEN.source}|${TAG.source}`, "gis");
const HREF = /\shref\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/i;
const STARTS_A_LINE =
  /^(p|div|br|hr|li|d[dt]|tr|h[1-6]|pre|title|section|article|blockquote|nav|header|footer)$/;
const ENTITY = /&(?:#(\d{1,6}|x[\da-f]{1,5})|(\w+));/gi;

// biome-ignore format: related entities share a line.
const NAMED_ENTITIES: Record<string, string> = {
  amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " ",
  lsquo: "‘", rsquo: "’", ldquo: "“", rdquo: "”", laquo: "«", raquo: "»",
  ndash: "–", mdash: "—", hellip: "…", middot: "·", copy: "©", times: "×", rarr: "→", larr: "←",
};

export function htmlToText(html: string, address: URL): string {
  const lines: string[] = [];
  let line = "";
  let inPre = false;
  let link = "";
  let at = 0;

  // Outside <pre>, any run of white space is one space.
  function endLine(): void {
    const text = inPre ? line.replace(/^\r?\n/, "").trimEnd() : line.replace(/\s+/g, " ").trim();
    if (text) lines.push(text);
    line = "";
  }

  for (const markup of html.matchAll(MARKUP)) {
    line += decodeEntities(html.slice(at, markup.index));
    at = markup.index + markup[0].length;
    const { slash, attributes = "", name: written = "" } = markup.groups ?? {};
    const name = written.toLowerCase();
    if (STARTS_A_LINE.test(name)) endLine();
    if (name === "pre") inPre = !slash;
    if (name === "td" || name === "th") line += " ";
    if (name === "a" && !inPre) {
      if (link) line += ` (${link})`;
      link = slash ? "" : linkOf(attributes, address);
    }
  }
  line += decodeEntities(html.slice(at));
  endLine();
  return lines.join("\n");
}

// Returns the link's absolute URL, or "" for a link that is of no use, such as "#top".
function linkOf(attributes: string, base: URL): string {
  const [, doubleQuoted, singleQuoted, bare] = HREF.exec(attributes) ?? [];
  const href = decodeEntities(doubleQuoted ?? singleQuoted ?? bare ?? "#");
  if (href.startsWith("#") || !URL.canParse(href, base.href)) return "";
  const url = new URL(href, base);
  return /^(https?|mailto):$/.test(url.protocol) ? url.href : "";
}

function decodeEntities(text: string): string {
  return text.replace(ENTITY, (entity, number?: string, name = "") => {
    if (number) return String.fromCodePoint(Number(`0${number}`));
    return Object.hasOwn(NAMED_ENTITIES, name) ? NAMED_ENTITIES[name] : entity;
  });
}
