// Chooses the events for the model's context, fills gaps left by a crash, and clips long text.
import { shortenPage } from "../files/index.ts";
import { BYTES_PER_TOKEN, clip, STEP_SHARE } from "../protocol/index.ts";
import type { Event } from "../turn/index.ts";
import { type Echo, type Image, NO_ANSWER } from "../wire/index.ts";
import { fairShare } from "./shares.ts";

export type Told = Extract<Event, { text: string }> & Extra;
type Extra = { echo?: Echo; images?: Image[]; isClipped?: boolean };
// A block is a task or a reply, plus the events that follow from it. The caller's `toBlocks` splits
// the events. The first block contains whatever comes before the first task, such as a summary.
type Block = Event[];
export type ToBlocks = (events: Event[]) => Block[];
type Observed = Extract<Event, { type: "observation" }>;

const QUOTES_SHARE = 1 / 8; // The user's older messages may fill this share of the context.
const UNCERTAIN =
  "Result uncertain: the program stopped while this ran. Check before you repeat it.";
const MODE_ENDED = "Read-only mode is off now.";
const NEVER_RAN = "Not run: the program stopped first.";

// The same events always produce the same result, so that prompt caching keeps working.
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
      // An earlier attempt's advice follows the attached files, so that they stay in the prompt cache.
      const { advice } = preface.find((event) => event.type === "attempt") ?? {};
      if (advice && block === blocks[0]) told.push({ type: "notice", text: advice });
      const hasMode = block.some(({ type }) => type === "mode");
      if (hadMode && !hasMode) told.push({ type: "mode", text: MODE_ENDED });
      hadMode = hasMode;
    }
    const asksNothing = opener.type === "undo" || opener.type === "shell";
    awaitsReply = !asksNothing && told.at(-1)?.type !== "reply";
  }
  return told;
}

// The model did not ask for the attached files, so each one needs a label with its name.
function withFileNames(observations: Observed[], block: Block): Told[] {
  const actions = block.filter((event) => event.type === "action");
  return observations.flatMap((observation, i): Told[] => {
    const [path] = Object.values(actions[i]?.args ?? {});
    return path ? [{ type: "notice", text: `The file ${path}:` }, observation] : [observation];
  });
}

// Keeps the user's older messages that fit, newest first. One that is too long is skipped whole.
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

// The brackets show where the old message ends, because the current task may follow it directly.
function quoted(message: string): string {
  return `(Earlier, the user wrote: ${message})`;
}

function toReadAgain(skills: string[] = []): string {
  if (skills.length === 0) return "";
  return `\nYou had read these skills. Read again any that still applies: ${skills.join(", ")}`;
}

// An aside is any other text for the model, such as a summary, a hint or the todo list.
function tellAside(event: Event, maxBytes: number): Told[] {
  switch (event.type) {
    case "summary":
      return [{ ...event, text: event.text + toReadAgain(event.skills) }];
    case "hint":
    case "image":
    case "instruction":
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
  // An action that was refused before it started has an observation, but no "action" event.
  const sinceLastResult = block.slice(
    block.findLastIndex(({ type }) => type === "observation") + 1,
  );
  const running = sinceLastResult.filter((event) => event.type === "action");
  const startedCount = Math.max(actions.length, logged.length + running.length);
  // After a crash, an action with no observation is not run again: it may have been `git push`.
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
