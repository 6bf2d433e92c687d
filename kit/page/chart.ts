// Draws a bar for each request, which shows how many tokens each part of the context took.
import { BYTES_PER_TOKEN } from "../protocol/index.ts";
import type { Event } from "../turn/index.ts";
import type { Anchors } from "./anchors.ts";
import { type Html, html } from "./html.ts";

export const PARTS = [
  { name: "system prompt", colour: "#8b949e" },
  { name: "summary", colour: "#e3b341" },
  { name: "tasks", colour: "#56c364" },
  { name: "replies", colour: "#c297ff" },
  { name: "observations", colour: "#58a6ff" },
];

// `sizes` has a number of tokens for each of the PARTS.
type Bar = { reply: Event; total: number; sizes: number[] };

const FEWEST_PLACES = 12; // The chart has room for this many bars, so that a few are not huge.
const MOST_LABELS = 12;
const HEIGHT = 1000;

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const inFigures = (tokens: number) => Math.round(tokens).toLocaleString("en");

// The log has each request's total. The parts are estimated from the bytes of their texts, and the
// observations are what remains. A summary is logged after the request that first used it, so a
// request is measured at its reply.
export function barsOf(log: Event[]): Bar[] {
  const bars: Bar[] = [];
  let system: number | undefined;
  let summary = 0;
  let tasks: number[] = [];
  let replies: number[] = [];
  let total = 0;
  const tokensOf = (text: string) => Buffer.byteLength(text) / BYTES_PER_TOKEN;
  for (const event of log) {
    if (event.type === "task") tasks.push(tokensOf(event.text));
    if (event.type === "attempt") [summary, tasks, replies] = [0, [], []];
    if (event.type === "summary") {
      summary = tokensOf(event.text);
      tasks = tasks.slice(-1);
      replies = replies.slice(-event.kept);
    }
    if (event.type === "request") {
      total = event.tokens;
      // An old log lacks the system prompt, so we estimate it as the first request minus the task.
      system = event.system ? tokensOf(event.system) : (system ?? Math.max(0, total - sum(tasks)));
    }
    if (event.type !== "reply" || total === 0) continue;
    const known = [system ?? 0, summary, sum(tasks), sum(replies)];
    const sizes = known.map((tokens) => tokens * Math.min(1, total / sum(known)));
    bars.push({ reply: event, total, sizes: [...sizes, Math.max(0, total - sum(sizes))] });
    replies.push(tokensOf(event.text));
  }
  return bars;
}

export function chartOf(log: Event[], anchors: Anchors, windowTokens = 0): Html | undefined {
  const bars = barsOf(log);
  if (bars.length === 0) return undefined;
  const largest = bars.reduce((most, { total }) => Math.max(most, total), 0);
  // The axis reaches the window's size only if a bar fills over a quarter. Otherwise bars are tiny.
  const top = largest > windowTokens / 4 ? Math.max(largest, windowTokens) : largest;
  const yOf = (tokens: number) => Math.round(HEIGHT * (1 - tokens / top));
  const places = Math.max(FEWEST_PLACES, bars.length);
  const margin = places > 100 ? 0 : 0.125;

  // Each part is a single SVG path, so that the browser stays fast with thousands of requests.
  const paths = PARTS.map(({ colour }, part) => {
    const shapes = bars.map(({ sizes }, i) => {
      const below = sum(sizes.slice(0, part));
      return `M${i + margin} ${yOf(below)}h${1 - 2 * margin}V${yOf(below + sizes[part])}H${i + margin}`;
    });
    return html`<path fill="${colour}" d="${shapes.join("")}"/>`;
  });
  const links = bars.map(({ reply, total }, i) => {
    const { id, label } = anchors.get(reply) ?? {};
    const title = html`<title>${label}: about ${inFigures(total)} tokens</title>`;
    return html`<a href="#${id}">${title}<rect x="${i}" width="1" height="${HEIGHT}"/></a>`;
  });
  const showsWindow = windowTokens > 0 && windowTokens <= top;
  const limit = showsWindow && html`<path class="limit" d="M0 ${yOf(windowTokens)}H${places}"/>`;
  const yLabels = [top, top / 2, 0].map((tokens) => html`<span>${inFigures(tokens)}</span>`);
  const xLabels = bars.map((_, i) => {
    const isLabelled = i % Math.ceil(places / MOST_LABELS) === 0;
    return isLabelled && html`<span style="left:${((i + 0.5) / places) * 100}%">${i + 1}</span>`;
  });
  const legend = PARTS.map(({ name, colour }) => {
    return html`<span><i style="background:${colour}"></i>${name}</span> `;
  });
  const ofWindow = windowTokens > 0 && `The context window is ${inFigures(windowTokens)} tokens`;
  const caption = ofWindow && `${ofWindow}${showsWindow ? " (the dashed line)" : ""}. `;

  return html`<figure><h2>Tokens in each request</h2><div class="chart"><div class="y">${yLabels}</div>
<svg role="group" aria-label="Tokens in each request" viewBox="0 0 ${places} ${HEIGHT}" \
preserveAspectRatio="none">${paths}${limit}${links}</svg>
<div class="quiet">request</div><div class="x">${xLabels}</div></div>
<figcaption><p>${legend}</p>${caption}The sizes are estimates. Click a bar to go to its step.\
</figcaption></figure>`;
}
