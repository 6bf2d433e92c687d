// Writes the pieces of Markdown that the generated blocks are made of.

export function fence(language: string, text: string): string {
  const ticks = text.includes("```") ? "````" : "```";
  return `${ticks}${language}\n${text}\n${ticks}`;
}

export function code(text = ""): string {
  return text && `\`${text}\``;
}

export function table(head: string[], rows: unknown[][]): string {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}
