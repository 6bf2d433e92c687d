// Draws the size of each request, part by part, from a log.
import { whatStays } from "../memory/index.ts";
import { BYTES_PER_TOKEN } from "../protocol/index.ts";
import type { Event } from "../turn/index.ts";
import { type Html, html } from "./html.ts";

// The first part is what is left of a request when the others have been counted.
export const PARTS = [
  { name: "system prompt, tags", types: [], colour: "#8b949e" },
  { name: "summary", types: ["summary"], colour: "#e3b341" },
  { name: "task", types: ["task"], colour: "#56c364" },
  { name: "replies", types: ["reply"], colour: "#c297ff" },
  { name: "observations", types: ["observation", "verdict"], colour: "#58a6ff" },
] as { name: string; types: string[]; colour: string }[];

const NEARLY_FULL = 0.8;
const FEWEST_PLACES = 12; // With fewer requests, the bars do not grow any wider.
const HEIGHT = 1000;

// Gives the tokens of each part, for each request that got a reply. A summary is logged after the
// request that first used it, so a request is sized at its reply.
export function sizesOfRequests(log: Event[]): number[][] {
  const requests: number[][] = [];
  let view: Event[] = [];
  let bytes = PARTS.map(() => 0);
  let total = 0;

  function add(event: Event): void {
    view.push(event);
    const part = PARTS.findIndex(({ types }) => types.includes(event.type));
    const isTold = "text" in event && !(event.type === "verdict" && event.accepted);
    if (part > 0 && isTold) bytes[part] += Buffer.byteLength(event.text);
  }

  let systemBytes = 0;
  for (const event of log) {
    if (event.type === "request") {
      total = event.tokens;
      if (event.system) systemBytes = Buffer.byteLength(event.system);
    }
    if (event.type === "reply" && total > 0) {
      const sum = bytes.reduce((a, b) => a + b);
      // The server's tokens are not ours, and the window may have clipped a long observation.
      const perByte = Math.min(1 / BYTES_PER_TOKEN, total / (sum + systemBytes));
      requests.push([total - sum * perByte, ...bytes.slice(1).map((count) => count * perByte)]);
    }
    if (event.type === "summary" || event.type === "attempt") {
      const stays = event.type === "summary" ? whatStays(view, event.kept) : [];
      view = [];
      bytes = PARTS.map(() => 0);
      [event, ...stays].forEach(add);
    } else {
      add(event);
    }
  }
  return requests;
}

// Each part is one path, so that thousands of requests cost the browser little.
export function chartOf(log: Event[], windowTokens?: number): Html | undefined {
  const requests = sizesOfRequests(log);
  if (requests.length === 0) return undefined;
  const totals = requests.map((sizes) => sizes.reduce((a, b) => a + b));
  const largest = Math.round(totals.reduce((a, b) => Math.max(a, b)));
  // A window that is far from full would leave nothing to see.
  const top =
    windowTokens && largest > windowTokens / 4 ? Math.max(largest, windowTokens) : largest;
  const yOf = (tokens: number) => Math.round(HEIGHT * (1 - tokens / top));
  const places = Math.max(FEWEST_PLACES, requests.length);
  const width = places > 100 ? 1 : 0.75;

  const below = requests.map(() => 0);
  const paths = PARTS.map(({ colour }, part) => {
    const bars = requests.map((sizes, i) => {
      const from = yOf(below[i]);
      below[i] += sizes[part];
      return `M${i} ${from}h${width}V${yOf(below[i])}H${i}`;
    });
    return html`<path fill="${colour}" d="${bars.join("")}"/>`;
  });
  const limits = windowTokens ? [windowTokens, windowTokens * NEARLY_FULL] : [];
  const lines = limits
    .filter((tokens) => tokens <= top)
    .map((tokens) => `M0 ${yOf(tokens)}H${places}`);
  const legend = PARTS.map(
    ({ name, colour }) => html`<span><i style="background:${colour}"></i>${name}</span> `,
  );
  const ofWindow = windowTokens ? `, of a window of ${windowTokens.toLocaleString("en")}` : "";
  const dashes = lines.length > 0 && " The dashes are the window, and where a summary starts.";
  return html`<figure><svg role="img" aria-label="Tokens in each request" viewBox="0 0 ${places} ${HEIGHT}" \
preserveAspectRatio="none">${paths}<path class="limit" d="${lines.join("")}"/></svg>
<figcaption><p>${legend}</p>One bar for each request. The largest is about \
${largest.toLocaleString("en")} tokens${ofWindow}.${dashes}</figcaption></figure>`;
}
