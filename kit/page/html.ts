// Defines the html`…` template tag, which escapes every value that is not already `Html`.

export class Html {
  source: string;
  constructor(source: string) {
    this.source = source;
  }
}

type Value = Html | string | number | undefined | false | Value[];

const HEADING_CHARS = 200;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };
// A browser hides these characters or reorders text by them, so we show a placeholder instead.
const CONTROL = /(?![\n\r\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

export function html(pieces: TemplateStringsArray, ...values: Value[]): Html {
  return new Html(pieces.map((piece, i) => piece + write(values[i])).join(""));
}

function write(value: Value): string {
  if (value instanceof Html) return value.source;
  if (Array.isArray(value)) return value.map(write).join("");
  if (value === undefined || value === false) return "";
  const visible = String(value).replace(CONTROL, "\ufffd");
  return visible.replace(/[&<"]/g, (character) => ENTITIES[character]);
}

// Returns the first line of the text, with "…" if more was left out.
export function shortened(text: string): string {
  const start = text.split("\n", 1)[0].slice(0, HEADING_CHARS);
  return start === text ? text : `${start} …`;
}

export function folded(heading: Value, body: Value, kind = ""): Html {
  return html`<details class="${kind}"><summary>${heading}</summary>${body}</details>`;
}

// A browser drops the first line break in a <pre>, so we add one to protect the text's own.
export function block(text: Value): Html {
  return html`<pre>\n${text}</pre>`;
}
