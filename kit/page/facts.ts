// Writes the top of the page: what someone who has just come back wants to know first.
import { addUsage, type Event, formatUsage, noUsage } from "../turn/index.ts";
import { folded, type Html, html } from "./html.ts";

type Logged = Event & { at?: number };

const NOT_ENDED = "The log stops in the middle of a turn. It was killed, or is still running.";
const SHOWN_ITEMS = 10;
const REASON_CHARS = 300;

// A fact that an older log lacks is left out.
export function factsOf(events: Logged[], workspace: string): Html {
  const all = <Type extends Event["type"]>(type: Type) =>
    events.filter((event): event is Extract<Event, { type: Type }> => event.type === type);
  const settings = all("request").flatMap((request) =>
    request.settings ? [request.settings] : [],
  );
  const usage = noUsage();
  for (const event of [...all("usage"), ...all("subagent")]) addUsage(usage, event.usage);
  const ends = all("end");
  const changed = [...new Set(ends.flatMap((end) => end.changedFiles ?? []))];
  const unknown = ends.findLast((end) => end.notCovered)?.notCovered;
  const refused = all("observation").filter(({ status }) => status === "refused");
  const tasks = all("task").length;
  const parts = all("attempt").length > 0 ? "attempts" : "turns";

  const rows = {
    Model: [...new Set(settings.map(({ model }) => model))].join(", "),
    Steps: `${all("reply").length}${tasks > 1 ? `, in ${tasks} ${parts}` : ""}`,
    Tokens: usage.input > 0 && formatUsage(usage),
    Time: timeOf(events),
    Changed:
      ends.some((end) => end.changedFiles) &&
      listOf(changed.map((path) => html`<code>${path}</code>`)),
    "Not known": unknown,
    Refused: listOf(
      refused.map(({ tool, subject, text }) => {
        return html`<b>${tool}</b> <code>${subject}</code> ${text.split("\n", 1)[0].slice(0, REASON_CHARS)}`;
      }),
    ),
    Workspace: workspace,
    Settings: settings.length > 0 && settingsOf(settings[settings.length - 1]),
  };
  const filled = Object.entries(rows).filter(([, value]) => value);
  return html`${endingOf(events)}<dl>${filled.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

function endingOf(events: Event[]): Html {
  const lastTurn = events.slice(events.findLastIndex(({ type }) => type === "task"));
  const outcome = lastTurn.find((event) => event.type === "end")?.outcome;
  const verdicts = lastTurn.filter((event) => event.type === "verdict");
  const verified = verdicts.findLast((verdict) => verdict.verified !== null)?.verified;
  let check = "no check ran";
  if (verified !== undefined) check = verified ? "the check passed" : "the check failed";
  if (!outcome) return html`<p class="ending bad">${NOT_ENDED}</p>`;
  if (outcome.status !== "done") {
    return html`<p class="ending bad">Not finished, and ${check}</p><p class="model">${outcome.reason}</p>`;
  }
  return html`<p class="ending ${verified ? "good" : ""}">Answered, and ${check}</p><p class="model">${outcome.answer}</p>`;
}

// The time between turns is not counted.
function timeOf(events: Logged[]): string {
  let ms = 0;
  let isInTurn = false;
  for (const [i, { type, at = 0 }] of events.entries()) {
    if (isInTurn && type !== "task") ms += at - (events[i - 1].at ?? at);
    if (type === "task" || type === "end") isInTurn = type === "task";
  }
  const seconds = Math.round(ms / 1000);
  return seconds < 60
    ? `${(ms / 1000).toFixed(1)} s`
    : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function listOf(items: Html[]): Html {
  if (items.length === 0) return html`nothing`;
  const rows = items.map((item) => html`<div>${item}</div>`);
  const more = rows.slice(SHOWN_ITEMS);
  return html`${rows.slice(0, SHOWN_ITEMS)}${more.length > 0 && folded(`${more.length} more`, more)}`;
}

function settingsOf(settings: Record<string, unknown>): Html {
  const rows = Object.entries(settings).map(([name, value]) => {
    return html`<div>${name}: <code>${JSON.stringify(value)}</code></div>`;
  });
  const switches = ["sandbox", "yes", "readOnly", "verify", "native"].filter(
    (name) => settings[name],
  );
  return folded(switches.join(", ") || "all", rows);
}
