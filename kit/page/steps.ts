// Writes the story of a session: each task, and each step with what came of it.
import { type Args, argsOf, type Observation, splitReply } from "../protocol/index.ts";
import type { Event } from "../turn/index.ts";
import { block, folded, type Html, html } from "./html.ts";

type Of<Type> = Extract<Event, { type: Type }>;

const HEADING_CHARS = 200;
const NOTES: Partial<Record<Event["type"], string>> = {
  summary: "The older steps were summarised",
  unusable: "The reply was unusable",
  warning: "The model was warned",
  retry: "The request was tried again",
  rules: "A folder's rules were loaded",
  attempt: "The one before did not pass, and was taken back",
  hint: "The model was given a hint",
  mode: "This turn was read-only",
  undo: "You ran /undo",
  shell: "You ran a command",
};

export function storyOf(events: Event[]): Html[] {
  const sections: Html[][] = [[]];
  const add = (part: Html) => sections[sections.length - 1].push(part);
  let waiting: { tool: string; args: Args }[] = []; // These actions have no result yet.
  let isAttaching = false;
  let diff: string | undefined;

  function open(heading: Html): void {
    for (const { tool, args } of waiting.splice(0)) add(actionOf(tool, args));
    sections.push([heading]);
  }

  for (const event of events) {
    if (event.type === "task") open(html`<h2>Task</h2><p class="person">${event.text}</p>`);
    if (event.type === "attempt") open(html`<h2>Attempt ${event.attempt}</h2>`);
    if (event.type === "step") open(html`<h3>Step ${event.step}</h3>`);
    if (event.type === "task" || event.type === "step") isAttaching = event.type === "task";
    if (event.type === "action" && isAttaching) waiting.push(event);
    if (event.type === "edited") diff = event.diff;
    if (event.type === "reply") {
      const { words, actions } = splitReply(event);
      waiting = actions.map((action) => ({ tool: action.tool, args: argsOf(action, []) }));
      add(wordsOf(words, event));
    } else if (event.type === "observation") {
      add(actionOf(event.tool, waiting.shift()?.args ?? {}, event));
      if (diff) add(diffOf(diff));
      diff = undefined;
    } else {
      add(asideOf(event));
    }
  }
  for (const { tool, args } of waiting) add(actionOf(tool, args));
  return sections.map((parts) => html`<section>${parts}</section>\n`);
}

function wordsOf(words: string, { echo }: Of<"reply">): Html {
  const reasoning = echo?.reasoning && folded("Reasoning", block(echo.reasoning), "quiet");
  return html`${reasoning}${words && html`<p class="model">${words}</p>`}`;
}

function actionOf(tool: string, args: Args, result?: Observation): Html {
  const values = Object.entries(args).map(([name, value]) => {
    return { name, text: typeof value === "string" ? value : JSON.stringify(value) };
  });
  const subject = values.at(0)?.text.slice(0, HEADING_CHARS);
  const isWhole = values.length === 1 && subject === values[0].text && !subject.includes("\n");
  const rest = isWhole ? [] : values.map(({ name, text }) => html`<h4>${name}</h4>${block(text)}`);
  const status = result?.status ?? "no result";
  const mark = status !== "ok" && html` <em>${status}</em>`;
  const heading = html`<b>${tool}</b> <code>${subject}</code>${mark}`;
  return folded(heading, [rest, result && html`<h4>result</h4>${block(result.text)}`]);
}

function diffOf(diff: string): Html {
  const runs = diff.match(/(?:^\+.*\n?)+|(?:^-.*\n?)+|[^\n]*\n?/gm) ?? [];
  const coloured = runs.map((run) => {
    if (run.startsWith("+")) return html`<ins>${run}</ins>`;
    return run.startsWith("-") ? html`<del>${run}</del>` : run;
  });
  return block(coloured);
}

function asideOf(event: Event): Html {
  if (event.type === "request") return requestOf(event);
  if (event.type === "steer") return html`<h4>You wrote</h4><p class="person">${event.text}</p>`;
  if (event.type === "subagent" && !event.usage)
    return html`<p><a href="#${event.session}">A subagent's own steps</a></p>`;
  if (event.type === "verdict") return verdictOf(event);
  if (event.type === "end" && event.outcome.status !== "done") {
    return html`<p class="bad">${event.outcome.reason}</p>`;
  }
  const note = NOTES[event.type];
  return note && "text" in event ? folded(note, block(event.text), "quiet") : html``;
}

function verdictOf({ accepted, verified, text }: Of<"verdict">): Html {
  if (!accepted) return folded(`Gate: ${text.split("\n", 1)[0]}`, block(text), "bad");
  if (!verified) return html``;
  return text
    ? folded("The check passed", block(text), "good")
    : html`<p class="good">The check passed</p>`;
}

// Only the new messages are written here. The page's script copies the others in when it is asked to.
function requestOf({ messages, tokens, system, same, added }: Of<"request">): Html {
  if (!added) return html``;
  const message = (role: string, content: string) =>
    html`<div data-role="${role}">${block(content)}</div>`;
  const fresh = added.map(({ role, content }) => message(role, content));
  const count = `${messages} messages, about ${tokens.toLocaleString("en")} tokens`;
  const isWhole = system !== undefined && same === 0;
  const button = !isWhole && html`<button>Show those that an earlier request had too</button>`;
  const body = html`<div data-same="${same}">${system && message("system", system)}${button}${fresh}</div>`;
  return folded(`What the model was sent: ${count}`, body, "quiet");
}
