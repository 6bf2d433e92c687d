// Writes the steps of one attempt: each reply, its actions and their results.
import { openImageStore } from "../memory/index.ts";
import { type Args, argsOf, type Observation, splitReply } from "../protocol/index.ts";
import type { Author, Changed, Event } from "../turn/index.ts";
import type { Anchors } from "./anchors.ts";
import { block, folded, type Html, html, shortened } from "./html.ts";
import { bodyOfChange, diffOf, headingOfChange, proseOf } from "./text.ts";

type Of<Type> = Extract<Event, { type: Type }>;
type Call = { tool: string; args: Args };

// `subagentTasks` maps the id of each subagent's log to its task. `folder` contains the log.
export type Links = { anchors: Anchors; subagentTasks: Map<string, string>; folder: string };

const NOTES: Partial<Record<Event["type"], string>> = {
  summary: "The older steps were summarised",
  unusable: "The reply was unusable",
  warning: "The model was warned",
  retry: "The request was tried again",
  rules: "A folder's rules were loaded",
  hint: "The model was given a hint",
  instruction: "The model was told what to write",
  mode: "This turn was read-only",
  undo: "You ran /undo",
  shell: "You ran a command",
};
const AUTHORS: Record<Author, string> = {
  tool: "Wrote",
  shell: "The command changed",
  check: "Changed while the check ran:",
  others: "You or another program changed",
  undo: "Undone:",
  rollback: "Rolled back:",
};

export function stepsOf(events: Event[], links: Links): Html[] {
  const steps: { heading?: Of<"step">; events: Event[] }[] = [{ events: [] }];
  for (const event of events) {
    if (event.type === "step") steps.push({ heading: event, events: [] });
    else steps[steps.length - 1].events.push(event);
  }
  return steps.map(({ heading, events }) => {
    const parts = partsOfStep(events, links);
    if (!heading) return html`${parts}`;
    const { id } = links.anchors.get(heading) ?? {};
    return html`<section class="step" id="${id}"><h4>Step ${heading.step}</h4>${parts}</section>\n`;
  });
}

function partsOfStep(events: Event[], links: Links): Html[] {
  const parts: Html[] = [];
  let waiting: Call[] = []; // These actions have no result yet.
  let running = 0; // This many of them have started.
  let effects: Html[] = []; // These events are shown below the running action.
  const hasReply = events.some(({ type }) => type === "reply");
  for (const event of events) {
    if (event.type === "reply") {
      const { words, actions } = splitReply(event);
      waiting = actions.map((action) => ({ tool: action.tool, args: argsOf(action, []) }));
      const { reasoning } = event.echo ?? {};
      parts.push(html`${reasoning && folded("Reasoning", block(reasoning), "quiet")}`);
      if (words) parts.push(proseOf(words));
    } else if (event.type === "action") {
      if (!hasReply) waiting.push(event); // Before any reply, an action reads an attached file.
      running++;
    } else if (event.type === "observation") {
      parts.push(actionOf(waiting.shift() ?? { tool: event.tool, args: {} }, event), ...effects);
      running = Math.max(0, running - 1);
      effects = [];
    } else {
      (running > 0 ? effects : parts).push(asideOf(event, links));
    }
  }
  for (const [i, call] of waiting.entries()) {
    parts.push(
      actionOf(call, { status: i < running ? "started, with no result" : "never started" }),
    );
    parts.push(...effects.splice(0));
  }
  return [...parts, ...effects, missingVerdict(events)];
}

// The program can be killed after the model has answered, but before the answer is verified.
function missingVerdict(events: Event[]): Html {
  const stages = ["reply", "unusable", "check", "verdict", "end"];
  const last = events.findLast(({ type }) => stages.includes(type));
  if (last?.type === "check") return html`<p class="bad">The check started, and has no result.</p>`;
  const isAnswer = last?.type === "reply" && last.tools.length === 0;
  return isAnswer ? html`<p class="bad">This answer was never checked.</p>` : html``;
}

function actionOf(
  { tool, args }: Call,
  result: { status: string } & Partial<Omit<Observation, "status">>,
) {
  const values = Object.entries(args).map(([name, value]) => {
    return { name, text: typeof value === "string" ? value : JSON.stringify(value) };
  });
  const subject = shortened(values.at(0)?.text ?? "");
  const isWhole = values.length === 1 && subject === values[0].text;
  const rest = isWhole ? [] : values.map(({ name, text }) => html`<h5>${name}</h5>${block(text)}`);
  const mark = result.status !== "ok" && html` <em>${result.status}</em>`;
  const heading = html`<b>${tool}</b> <code>${subject}</code>${mark}`;
  return folded(heading, [rest, result.text && html`<h5>result</h5>${block(result.text)}`]);
}

function asideOf(event: Event, { subagentTasks, folder }: Links): Html {
  if (event.type === "image") return imagesOf(event, folder);
  if (event.type === "request") return requestOf(event);
  if (event.type === "steer") return html`<h5>You wrote</h5><p class="person">${event.text}</p>`;
  if (event.type === "verdict") return verdictOf(event);
  if (event.type === "changed") return changesOf(event);
  if (event.type === "edited") return diffOf(event.diff); // Only an older release logs these.
  if (event.type === "subagent" && !event.usage) {
    const task = subagentTasks.get(event.session);
    if (task === undefined)
      return html`<p class="quiet">A subagent started. Its log is missing.</p>`;
    return html`<p>Subagent: <a href="#${event.session}">${task}</a></p>`;
  }
  if (event.type === "summary" && event.failure) {
    const heading = `The older steps were dropped, because summarising failed: ${shortened(event.failure)}`;
    return folded(heading, block(`${event.failure}\n\n${event.text}`), "bad");
  }
  const note = NOTES[event.type];
  return note && "text" in event ? folded(note, block(event.text), "quiet") : html``;
}

// The bytes go into the page, so that the page stays one file.
function imagesOf({ text, images }: Of<"image">, folder: string): Html {
  const store = openImageStore(folder);
  const pictures = images.map((image) => {
    if (!store.has(image)) return html`<p class="quiet">${text} Its stored copy is missing.</p>`;
    return html`<p><img alt="${text}" src="data:${image.type};base64,${store.base64Of(image)}"></p>`;
  });
  return html`${pictures}`;
}

function changesOf({ by, files, git = [], copies, left = [] }: Changed): Html {
  const line = (text: Html | string) => html`<p class="quiet">${text}</p>`;
  const isReversal = by === "undo" || by === "rollback";
  const changes = files.map((file) => {
    const heading = isReversal ? html`<code>${file.path}</code>` : headingOfChange(file);
    return html`${line(html`${AUTHORS[by]} ${heading}`)}${bodyOfChange(file)}`;
  });
  const ofGit = git.map(({ path }) => line(`${AUTHORS[by]} git's ${path}`));
  const ofCopies = copies && line(`The versions that were rolled back are kept in ${copies}`);
  return html`${changes}${ofGit}${ofCopies}${left.length > 0 && line(`Not rolled back: ${left.join(", ")}`)}`;
}

function verdictOf({ accepted, verified, reason, text }: Of<"verdict">): Html {
  if (!accepted) return folded(`Gate: ${shortened(reason ?? text)}`, block(text), "bad");
  return verified ? folded("The check passed", block(text), "good") : html``;
}

// We write only the new messages, to keep the page small. The button copies in the earlier ones.
function requestOf({ messages, tokens, system, same, added }: Of<"request">): Html {
  if (!added) return html``;
  const message = (role: string, content: string) =>
    html`<div data-role="${role}">${block(content)}</div>`;
  const fresh = added.map(({ role, content }) => message(role, content));
  const count = `${messages} messages, about ${tokens.toLocaleString("en")} tokens`;
  const isWhole = system !== undefined && same === 0;
  const button = !isWhole && html`<button>Also show the earlier messages</button>`;
  const body = html`<div data-same="${same}">${system && message("system", system)}${button}${fresh}</div>`;
  return folded(`What the model was sent: ${count}`, body, "quiet");
}
