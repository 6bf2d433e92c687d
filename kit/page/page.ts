// Puts the page together. Its policy lets the browser load nothing, and run only our one script.
import { hash } from "node:crypto";
import type { Event } from "../turn/index.ts";
import { chartOf } from "./chart.ts";
import { factsOf } from "./facts.ts";
import { Html, html } from "./html.ts";
import { storyOf } from "./steps.ts";
import { STYLE } from "./style.ts";

export type Log = { id: string; workspace: string; events: Event[]; warnings: string[] };

const TITLE_CHARS = 300;

// This replays each request's news, up to the one whose button was pressed.
const SCRIPT = `document.addEventListener("click", ({ target }) => {
  if (target.tagName !== "BUTTON") return;
  const messages = [];
  let system;
  for (const request of target.closest("article").querySelectorAll("[data-same]")) {
    messages.splice(Number(request.dataset.same));
    const own = [...request.children].filter((child) => child.dataset.role);
    const newSystem = own[0]?.dataset.role === "system" ? own.shift() : undefined;
    system = newSystem ?? system;
    if (request === target.parentNode) {
      const copies = document.createElement("aside");
      for (const message of newSystem ? messages : [system, ...messages]) copies.append(message.cloneNode(true));
      return target.replaceWith(copies);
    }
    for (const message of own) messages.push(message);
  }
});`;

export function pageOf(log: Log, ofSubagents: Log[]): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", SCRIPT, "base64")}'`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(log)}</title><style>${new Html(STYLE)}</style></head>
<body>${[log, ...ofSubagents].map(articleOf)}<script>${new Html(SCRIPT)}</script></body></html>
`.source;
}

function articleOf(log: Log): Html {
  const { id, workspace, events, warnings } = log;
  const requests = events.filter((event) => event.type === "request");
  const settings = requests.findLast((request) => request.settings)?.settings;
  const windowTokens = Number(settings?.contextWindow) || undefined;
  return html`<article id="${id}"><header><p class="quiet">tagloop session ${id}</p>
<h1>${titleOf(log)}</h1>${warnings.map((text) => html`<p class="bad">${text}</p>`)}
${factsOf(events, workspace)}${chartOf(events, windowTokens)}</header>
<div>${storyOf(events)}</div></article>`;
}

function titleOf({ events }: Log): string {
  const [title] = events.find((event) => event.type === "task")?.text.split("\n", 1) ?? [""];
  return title.length > TITLE_CHARS ? `${title.slice(0, TITLE_CHARS)}…` : title;
}
