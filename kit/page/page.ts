// Assembles the page. Its Content Security Policy blocks all loading, and every script but ours.
import { hash } from "node:crypto";
import { type Anchor, anchorsOf, idOfTurn } from "./anchors.ts";
import { chartOf } from "./chart.ts";
import { folded, Html, html, shortened } from "./html.ts";
import { endingOf, factsOf, netChangeOf, resultOf } from "./overview.ts";
import { type Links, stepsOf } from "./steps.ts";
import { STYLE } from "./style.ts";
import { type Log, type Turn, turnsOf } from "./turns.ts";

// The page stores only each request's new messages. On a click, this script rebuilds the full list.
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
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash("sha256", SCRIPT, "base64")}'`;
  const main = read(log, new Map(ofSubagents.map((log) => [log.id, taskOf(log)])));
  const subagents = ofSubagents.map((subagent) => {
    const start = log.events.find((event) => "session" in event && event.session === subagent.id);
    return articleOf(read(subagent, new Map()), start && main.links.anchors.get(start));
  });
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${taskOf(log)}</title><style>${new Html(STYLE)}</style></head>
<body>${articleOf(main)}${subagents}<script>${new Html(SCRIPT)}</script></body></html>
`.source;
}

function read(log: Log, subagentTasks: Links["subagentTasks"]) {
  const turns = turnsOf(log.events);
  return {
    log,
    turns,
    links: { anchors: anchorsOf(log.id, turns), subagentTasks, folder: log.folder },
  };
}

function taskOf({ events }: Log): string {
  const task = events.find((event) => event.type === "task")?.text ?? "";
  return shortened(task.split("\n", 1)[0]);
}

// `parent` is the step that started this session, if it is a subagent's.
function articleOf({ log, turns, links }: ReturnType<typeof read>, parent?: Anchor): Html {
  const requests = log.events.filter((event) => event.type === "request");
  const settings = requests.findLast((request) => request.settings)?.settings;
  const chart = chartOf(log.events, links.anchors, Number(settings?.contextWindow ?? 0));
  const back = parent && html` of a subagent. <a href="#${parent.id}">Back to ${parent.label}</a>`;
  const warnings = log.warnings.map((text) => html`<p class="bad">${text}</p>`);
  const sections = turns.map((turn, i) => {
    return html`<section class="turn" id="${idOfTurn(log.id, i)}"><h2>Turn ${i + 1}</h2>
<p class="person">${turn.task}</p>${storyOf(turn, links)}</section>`;
  });
  return html`<article id="${log.id}"><header><p class="quiet">tagloop session ${log.id}${back}</p>
${headingOf(log, turns)}${warnings}${factsOf(log, turns)}${chart}${netChangeOf(turns, links.anchors)}
</header><div>${sections}</div></article>`;
}

function headingOf(log: Log, turns: Turn[]): Html {
  if (turns.length <= 1) return html`<h1>${taskOf(log)}</h1>${turns.map(resultOf)}`;
  const items = turns.map((turn, i) => {
    const link = html`<a href="#${idOfTurn(log.id, i)}">${shortened(turn.task)}</a>`;
    return html`<li>${link}${resultOf(turn)}</li>`;
  });
  return html`<h1>A session of ${turns.length} turns</h1><ol>${items}</ol>`;
}

// Every attempt but the last was rolled back, so its diffs are no longer in the files.
function storyOf(turn: Turn, links: Links): Html {
  const attempts = turn.attempts.map((events, i) => {
    const steps = stepsOf(events, links);
    const next = turn.attempts.at(i + 1)?.[0];
    if (next?.type !== "attempt") {
      return html`<section>${i > 0 && html`<h3>Attempt ${i + 1}</h3>`}${steps}</section>`;
    }
    const heading = html`<h3>Attempt ${i + 1}: rolled back</h3>`;
    return folded(heading, [html`<p class="bad">${next.text}</p>`, steps], "rolled-back");
  });
  return html`${attempts}${endingOf(turn)}${stepsOf(turn.after, links)}`;
}
