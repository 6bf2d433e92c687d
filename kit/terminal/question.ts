// Asks the user to approve an action, and shows exactly what would run.
import { setImmediate as afterInput, setTimeout as sleep } from "node:timers/promises";
import { type Answer, prefixToOffer, type Request, wholeServer } from "../guard/index.ts";
import { showInvisible } from "../protocol/index.ts";
import { showDiff } from "./diffs.ts";
import type { Keyboard } from "./keyboard.ts";
import type { Screen } from "./screen.ts";
import { columns, oneRow, widthOf } from "./width.ts";

const SETTLE_MS = 50;
const USUAL_ROWS = 24;
const QUESTION_ROWS = 4;
const BLANK_LINES = /\n(?:[ \t]*\n){2,}/g;
const LONG_GAP = /[ \t]{40,}/g;
const SAVE = /^s(ave)?$/i;

type Offer = { label: string; answer: RegExp; approval: string; isSaved?: boolean };
type Asker = { keyboard: Keyboard; screen: Screen; save?: (prefix: string) => Promise<void> };

export async function askPerson(
  { keyboard, screen, save }: Asker,
  request: Request,
  signal: AbortSignal,
): Promise<Answer> {
  // We wait for keys that were typed earlier to arrive, so that they cannot answer the question.
  await sleep(SETTLE_MS, null, { signal });
  await afterInput(); // On a busy machine, the time can pass before Node has read anything.
  showRequest(screen, request);
  const offers = offersFor(request).filter((offer) => save || !offer.isSaved);
  const choices = ["[y]es", "[N]o", `[a]lways (${reachOfAlways(request)})`];
  choices.push(...offers.map(({ label }) => label));
  const prefix = prefixToOffer(request);
  if (prefix)
    screen.line("note", `Type p to also approve later commands that start with: ${prefix}`);
  screen.ring();

  while (true) {
    const typed = await keyboard.question(`Allow? ${choices.join(", ")}, or say why not: `, signal);
    signal.throwIfAborted();
    if (/^y(es)?$/i.test(typed)) return { type: "yes" };
    if (/^a(lways)?$/i.test(typed)) return { type: "always" };
    if (/^(no?)?$/i.test(typed)) return { type: "no", words: "" };
    const offer = offers.find(({ answer }) => answer.test(typed));
    if (offer && !offer.isSaved) return { type: "always", prefix: offer.approval };
    if (offer) {
      await save?.(offer.approval);
      return { type: "yes" };
    }
    // Other text is a reason for the model. A stray letter or an unavailable choice is asked again.
    if (!/^([a-z]|prefix|save|whole|sw)$/i.test(typed)) return { type: "no", words: typed };
    screen.line("error", `${typed} is not one of the choices here.`);
  }
}

// These choices approve more than this one request: for the rest of the run, or also for later runs.
function offersFor(request: Request): Offer[] {
  if (request.server !== undefined) {
    const server = wholeServer(request.server);
    return [
      { label: "[w]hole server", answer: /^w(hole)?$/i, approval: server },
      { label: "[s]ave this tool", answer: SAVE, approval: request.subject, isSaved: true },
      { label: "[sw] save the whole server", answer: /^sw$/i, approval: server, isSaved: true },
    ];
  }
  const prefix = prefixToOffer(request);
  if (!prefix) return [];
  return [
    { label: "[p]refix", answer: /^p(refix)?$/i, approval: prefix },
    { label: "[s]ave that prefix", answer: SAVE, approval: prefix, isSaved: true },
  ];
}

function reachOfAlways({ level, verb }: Request): string {
  if (level === "ordinary" && verb === "Write") return "ordinary writes";
  return verb === "Call" ? "this tool" : "exactly this";
}

function showRequest(screen: Screen, { verb, subject, detail = "", why }: Request): void {
  const visible = showInvisible(subject);
  const text = verb === "Run" ? withoutPadding(visible) : visible.replaceAll("\n", "<LF>");
  const heading = `${verb}: ${text}`;
  screen.line("question", heading);
  showDiff(screen, detail);
  const rows = rowsOf(`${heading}\n${detail}`);
  if (rows > (process.stderr.rows || USUAL_ROWS) - QUESTION_ROWS) {
    screen.line(
      "error",
      `This request is ${rows} rows long, so scroll up to read it all. It begins:`,
    );
    screen.line("question", oneRow(heading));
  }
  if (why) screen.line("error", `Careful: ${why}.`);
}

// A command could hide its dangerous part behind a screenful of spaces or blank lines.
function withoutPadding(command: string): string {
  return command
    .replace(LONG_GAP, (gap) => ` <${gap.length} spaces> `)
    .replace(BLANK_LINES, (gap) => `\n<${gap.split("\n").length - 2} blank lines>\n`);
}

function rowsOf(text: string): number {
  const rows = text.split("\n").map((line) => Math.ceil(widthOf(line) / columns()) || 1);
  return rows.reduce((sum, count) => sum + count);
}
