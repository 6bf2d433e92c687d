// Picks the events that the model is told, fills the holes that a crash left, and clips long ones.
import { shortenPage } from "../files/index.ts";
import { BYTES_PER_TOKEN, clip, STEP_SHARE } from "../protocol/index.ts";
import type { Event } from "../turn/index.ts";
import { type Echo, NO_ANSWER } from "../wire/index.ts";
import { fairShare } from "./shares.ts";

export type Told = Extract<Event, { text: string }> & { echo?: Echo; isClipped?: boolean };
// A block is a task or a reply, with the events that came of it. The program decides where blocks
// start. The first block holds what comes before any of them, such as a summary.
type Block = Event[];
export type ToBlocks = (events: Event[]) => Block[];
type Observed = Extract<Event, { type: "observation" }>;

const QUOTES_SHARE = 1 / 8; // This much of the window is for the person's older messages.
const UNCERTAIN =
  "Result uncertain: the program stopped while this ran. Check before you repeat it.";
const MODE_ENDED = "Read-only mode is off now.";
const NEVER_RAN = "Not run: the program stopped first.";

// The same events always give the same result, so that a server can reuse its cached work.
export function fit(events: Event[], windowTokens: number, toBlocks: ToBlocks): Told[] {
  const windowBytes = windowTokens * BYTES_PER_TOKEN;
  const maxBytes = Math.floor(windowBytes * STEP_SHARE);
  const [preface, ...blocks] = toBlocks(withQuotesThatFit(events, windowBytes * QUOTES_SHARE));
  const told = preface.flatMap((event) => tellAside(event, maxBytes));
  let awaitsReply = false;
  let hadMode = false;
  for (const block of blocks) {
    const opener = block[0] as Told;
    if (awaitsReply && opener.type !== "reply")
      told.push({ type: "reply", text: NO_ANSWER, tools: [] });
    const isClipped = opener.type !== "task" && Buffer.byteLength(opener.text) > maxBytes;
    told.push(isClipped ? { ...opener, text: clip(opener.text, maxBytes), isClipped } : opener);
    const observed = tellObservations(block, maxBytes);
    told.push(...(opener.type === "task" ? withFileNames(observed, block) : observed));
    told.push(...block.flatMap((event) => tellAside(event, maxBytes)));
    if (opener.type === "task") {
      const hasMode = block.some(({ type }) => type === "mode");
      if (hadMode && !hasMode) told.push({ type: "mode", text: MODE_ENDED });
      hadMode = hasMode;
    }
    const asksNothing = opener.type === "undo" || opener.type === "shell";
    awaitsReply = !asksNothing && told.at(-1)?.type !== "reply";
  }
  return told;
}

// The model did not ask for a task's attachments, so nothing else says which file is which.
function withFileNames(observations: Observed[], block: Block): Told[] {
  const actions = block.filter((event) => event.type === "action");
  return observations.flatMap((observation, i): Told[] => {
    const [path] = Object.values(actions[i]?.args ?? {});
    return path ? [{ type: "notice", text: `The file ${path}:` }, observation] : [observation];
  });
}

// The newest come first. One that is too long is left out whole, and does not block older ones.
function withQuotesThatFit(events: Event[], maxBytes: number): Event[] {
  const kept = new Set<Event>();
  const texts = new Set<string>();
  let bytesLeft = maxBytes;
  for (const quote of events.filter((event) => event.type === "quote").reverse()) {
    const bytes = Buffer.byteLength(quoted(quote.text));
    if (bytes > bytesLeft || texts.has(quote.text)) continue;
    bytesLeft -= bytes;
    texts.add(quote.text);
    kept.add(quote);
  }
  return events.filter((event) => event.type !== "quote" || kept.has(event));
}

// The brackets show where it ends, since the current task may come right after it.
function quoted(message: string): string {
  return `(Earlier, the user wrote: ${message})`;
}

function toReadAgain(skills: string[] = []): string {
  if (skills.length === 0) return "";
  return `\nYou had read these skills. Read again any that still applies: ${skills.join(", ")}`;
}

// An aside is whatever the model is told that is neither a block's opener nor an observation.
function tellAside(event: Event, maxBytes: number): Told[] {
  switch (event.type) {
    case "summary":
      return [{ ...event, text: event.text + toReadAgain(event.skills) }];
    case "hint":
    case "mode":
    case "rules":
      return [event];
    case "todos":
      return event.text ? [{ ...event, text: `Your todo list:\n${event.text}` }] : [];
    case "quote":
      return [{ ...event, text: quoted(event.text) }];
    case "steer":
      return [{ ...event, text: `The user has just written: ${event.text}` }];
    case "verdict":
      return event.accepted ? [] : [{ ...event, text: clip(event.text, maxBytes) }];
    case "unusable":
    case "warning":
      return [{ ...event, text: clip(event.text, maxBytes) }];
    default:
      return [];
  }
}

function tellObservations(block: Block, maxBytes: number): Observed[] {
  const [opener] = block;
  const tools = "tools" in opener ? opener.tools : [];
  const actions = block.filter((event) => event.type === "action");
  const logged = block.filter((event) => event.type === "observation");
  // One that was refused before it could start has an observation, but no record of its own.
  const sinceLastResult = block.slice(
    block.findLastIndex(({ type }) => type === "observation") + 1,
  );
  const running = sinceLastResult.filter((event) => event.type === "action");
  const startedCount = Math.max(actions.length, logged.length + running.length);
  // An action with no observation is never run again, since it may have been `git push`.
  const observations = tools.map((tool, i): Observed => {
    const text = i < startedCount ? UNCERTAIN : NEVER_RAN;
    return logged[i] ?? { type: "observation", tool, status: "failed", text };
  });

  const share = fairShare(observations, maxBytes);
  return observations.map((observation) => {
    const { text, firstLine } = observation;
    if (Buffer.byteLength(text) <= share) return observation;
    if (!firstLine) return { ...observation, text: clip(text, share) };
    return { ...observation, text: shortenPage(text, firstLine, Math.floor(share)) };
  });
}
