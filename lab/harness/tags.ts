// Writes the protocol's tags, for scripted replies.

export function action(tool: string, args: Record<string, string | number> = {}): string {
  const children = Object.entries(args).map(([name, value]) => `<${name}>${value}</${name}>`);
  return `<action tool="${tool}">${children.join("")}</action>`;
}

export function jsonAction(tool: string, args: Record<string, unknown> = {}): string {
  return `<action tool="${tool}">${JSON.stringify(args).replaceAll("</", "<\\/")}</action>`;
}

export function final(answer: string): string {
  return `<final>${answer}</final>`;
}

// This is a reply in the server's own format.
export function call(id: string, name: string, args: object = {}) {
  return { text: "", calls: [{ id, name, args }] };
}
