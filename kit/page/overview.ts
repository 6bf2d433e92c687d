// Writes the overview at the top of the page: the outcome, the cost and the changed files.
import { addUsage, type FileChange, formatUsage, noUsage } from "../turn/index.ts";
import type { Anchors } from "./anchors.ts";
import { folded, type Html, html, shortened } from "./html.ts";
import { netDiffOf, ONE_BY_ONE } from "./net-diff.ts";
import { bodyOfChange, diffOf, headingOfChange, proseOf } from "./text.ts";
import { changesOf, type Log, type Turn } from "./turns.ts";

const SHOWN_ITEMS = 10;

export function endingOf({ outcome, tally, wasKilled }: Turn): Html {
  let check = "no check ran on the final files";
  if (tally.verified !== null) check = tally.verified ? "the check passed" : "the check failed";
  if (!outcome) {
    const fate = wasKilled ? "was killed" : "was killed, or is still running,";
    return html`<p class="ending bad">The program ${fate} in the middle of this turn, and ${check}</p>`;
  }
  if (outcome.status !== "done") {
    return html`<p class="ending bad">Not finished, and ${check}</p>${proseOf(outcome.reason)}`;
  }
  return html`<p class="ending ${tally.verified ? "good" : ""}">Answered, and ${check}</p>`;
}

export function resultOf(turn: Turn): Html {
  return html`${endingOf(turn)}${turn.outcome?.answer && proseOf(turn.outcome.answer)}`;
}

// A fact that an older log lacks is left out.
export function factsOf({ events, workspace }: Log, turns: Turn[]): Html {
  const settings = events
    .filter((event) => event.type === "request")
    .flatMap(({ settings }) => (settings ? [settings] : []));
  const usage = noUsage();
  for (const event of events) if ("usage" in event) addUsage(usage, event.usage);
  const steps = turns.reduce((sum, { tally }) => sum + tally.steps, 0);
  const attempts = turns.flatMap((turn) => turn.attempts).length;
  const parts = turns.length > 1 ? `${turns.length} turns` : `${attempts} attempts`;
  const refused = turns.flatMap(({ tally }) => tally.refused);
  const facts = changesOf(turns).facts();
  const { changedFiles, changedByOthers, gitChanged = [], leftBehind = [] } = facts;
  const unknown = new Set(turns.flatMap(notCoveredIn));
  const hasChangeRecords = turns.some((turn) => turn.recordsChanges);
  const noFiles =
    unknown.size > 0 || changedByOthers ? "no file, as far as the log shows" : "nothing";

  const rows = {
    Model: [...new Set(settings.map(({ model }) => model))].join(", "),
    Steps: attempts > 1 ? `${steps}, in ${parts}` : String(steps),
    Tokens: usage.input > 0 && formatUsage(usage),
    Time: timeOf(turns),
    Changed: hasChangeRecords && listOf(changedFiles.map(asCode), noFiles),
    "Not known": hasChangeRecords && unknown.size > 0 && listOf([...unknown]),
    "Changed by you or a background process":
      changedByOthers && listOf(changedByOthers.map(asCode)),
    "Changed in git": gitChanged.join(", "),
    "Left from earlier attempts": leftBehind.length > 0 && listOf(leftBehind.map(asCode)),
    Refused: listOf(
      refused.map(({ tool, subject, reason }) => {
        return html`<b>${tool}</b> ${asCode(subject)} ${shortened(reason)}`;
      }),
    ),
    Workspace: workspace,
    Settings: settings.length > 0 && settingsOf(settings[settings.length - 1]),
  };
  const filled = Object.entries(rows).filter(([, value]) => value);
  return html`<dl>${filled.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

function notCoveredIn({ recordsChanges, tally }: Turn, index: number): string[] | string {
  if (!recordsChanges) return `what turn ${index + 1} changed, since its log does not say`;
  return tally.changes.facts().notCovered ?? [];
}

// Each file that differs at the end has its diff, and links to the steps that changed it.
export function netChangeOf(turns: Turn[], anchors: Anchors): Html | undefined {
  const chains = [...changesOf(turns).files.values()];
  if (chains.length === 0) return undefined;
  const files = chains.map((chain, i) => {
    const net = { ...chain[0], after: chain[chain.length - 1].after };
    const links = new Set(chain.flatMap((change) => anchors.get(change) ?? []));
    const steps = [...links].map(({ id, label }) => html` <a href="#${id}">${label}</a>`);
    const summary = html`<summary>${headingOfChange(net)}${steps}</summary>`;
    return html`<details${i < SHOWN_ITEMS && " open"}>${summary}${bodyOfChain(chain)}</details>`;
  });
  return html`<section class="net"><h2>Net change</h2>${files}</section>`;
}

function bodyOfChain(chain: FileChange[]): Html {
  if (chain.length === 1) return bodyOfChange(chain[0]);
  const diff = netDiffOf(chain);
  return diff ? diffOf(diff) : html`<p class="quiet">${ONE_BY_ONE}</p>${chain.map(bodyOfChange)}`;
}

// The time between turns is not counted.
function timeOf(turns: Turn[]): string {
  let ms = 0;
  for (const turn of turns) {
    const times = turn.attempts.flat().flatMap(({ at }) => at ?? []);
    ms += (times.at(-1) ?? 0) - (times.at(0) ?? 0);
  }
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function asCode(text: string): Html {
  return html`<code>${text}</code>`;
}

function listOf(items: (Html | string)[], ifEmpty = "nothing"): Html {
  if (items.length === 0) return html`${ifEmpty}`;
  const rows = items.map((item) => html`<div>${item}</div>`);
  const more = rows.slice(SHOWN_ITEMS);
  return html`${rows.slice(0, SHOWN_ITEMS)}${more.length > 0 && folded(`${more.length} more`, more)}`;
}

function settingsOf(settings: Record<string, unknown>): Html {
  const rows = Object.entries(settings).map(([name, value]) => {
    return html`<div>${name}: <code>${JSON.stringify(value)}</code></div>`;
  });
  const switches = ["sandbox", "yes", "readOnly", "verify", "native"];
  return folded(switches.filter((name) => settings[name]).join(", ") || "all", rows);
}
