// Builds the output of /context, which shows how many tokens each part of the context uses.
import { BYTES_PER_TOKEN, type Tool } from "../protocol/index.ts";
import { type Event, formatUsage } from "../turn/index.ts";
import type { Message, Usage } from "../wire/index.ts";
import type { Told } from "./fit.ts";

// `size` is the context window in tokens. `scale` is the server's last count over our estimate.
export type Gauge = { size: number; scale: number; estimate: (messages: Message[]) => number };
export type ToMessages = (events: Event[]) => Message[];

const BAR_CELLS = 60;
const MARKS = ["#", "S", "T", "R", "o"]; // The bar chart draws each part with one of these.

export function describeParts(
  view: Event[],
  toMessages: ToMessages,
  gauge: Gauge,
  { told, tools, spent }: { told: Told[]; tools: Tool[]; spent?: Usage },
) {
  const { size, scale, estimate } = gauge;
  function tokensOf(type: Event["type"]): number {
    const texts = told.filter((event) => event.type === type).map((event) => event.text);
    return Math.round((Buffer.byteLength(texts.join("")) / BYTES_PER_TOKEN) * scale);
  }
  const total = Math.round(estimate(toMessages(view)) * scale);
  const parts = [
    { name: "system prompt", tokens: Math.round(estimate(toMessages([])) * scale) },
    { name: "summary", tokens: tokensOf("summary") },
    { name: "tasks", tokens: tokensOf("task") },
    { name: "replies", tokens: tokensOf("reply") },
  ];
  const named = parts.reduce((sum, { tokens }) => sum + tokens, 0);
  parts.push({ name: "observations", tokens: Math.max(0, total - named) });
  const rows = parts.map(
    ({ name, tokens }, i) => `${MARKS[i]} ${String(tokens).padStart(6)}  ${name}`,
  );
  for (const server of new Set(tools.flatMap(({ source }) => source?.server ?? []))) {
    const sources = tools.flatMap(({ source }) => (source?.server === server ? source : []));
    const bytes = sources.reduce((sum, source) => sum + source.bytes, 0);
    const tokens = Math.round((bytes / BYTES_PER_TOKEN) * scale);
    rows.push(`The tools of ${server} take about ${tokens} of the system prompt.`);
  }
  if (spent) rows.push(`This session so far: ${formatUsage(spent)}.`);
  return [`About ${total} of ${size} tokens.`, barOf(parts, size), ...rows].join("\n");
}

function barOf(parts: { tokens: number }[], windowTokens: number): string {
  const cells = parts.map(({ tokens }, i) =>
    MARKS[i].repeat(Math.ceil((tokens / windowTokens) * BAR_CELLS)),
  );
  return `[${cells.join("").padEnd(BAR_CELLS, ".").slice(0, BAR_CELLS)}]`;
}
