// Turns the view into messages, and summarises older steps when the context window is nearly full.
import { nativeMessages } from "../extras/native.ts";
import * as memory from "../kit/memory/index.ts";
import type { Event, Summary } from "../kit/turn/index.ts";
import type { Message, OnPiece, Reply } from "../kit/wire/index.ts";
import * as wire from "../kit/wire/index.ts";
import { remember, session, view, viewAfter } from "./log.ts";
import { ask } from "./model.ts";
import { ABOUT, CONDUCT, INSTRUCTION, SUMMARISER, SYSTEM, summaryNote } from "./prompt.ts";
import { settings, workspace } from "./setup.ts";
import { chooseSplit, NEARLY_FULL, toBlocks } from "./split.ts";
import { formatObservation } from "./tags.ts";
import { images, notes, tools } from "./tools.ts";

const KEPT_SHARE = 3 / 8; // Together with the summary, this fills about half of the window.
const BYTES_PER_TOKEN = 3;

const parts = { workspace, session, toBlocks, tools };
const window = memory.watchWindow(settings, countTokens, parts, remember);
const askAndCount = window.withCounting(images.withParts(ask));
export const describeWindow = () => window.describe(view, toMessages);

// This replaces the history array. We build the messages again for every request.
function toMessages(events: Event[]): Message[] {
  const told = images.keepNewest(window.fit(events));
  const saved = notes.forPrompt(); // This is empty without --memory.
  if (settings.native) return nativeMessages(told, tools, `${CONDUCT}\n\n${ABOUT}${saved}`);
  const messages: Message[] = [{ role: "system", content: SYSTEM + saved }];
  for (const event of told) {
    const role = event.type === "reply" ? "assistant" : "user";
    let content = event.text;
    if (event.type === "observation") content = formatObservation(event);
    if (event.type === "summary") content = summaryNote(event.text);
    // `echo` is the model's reasoning, which some servers want back.
    messages.push({ role, content, echo: event.echo, images: event.images });
  }
  return wire.joinNeighbours(messages);
}

// This is an estimate. We count bytes, not characters, because 汉 is three bytes and about one token.
function countTokens(messages: Message[]): number {
  let bytes = 0;
  for (const { role, content } of messages) bytes += role.length + Buffer.byteLength(content);
  return bytes / BYTES_PER_TOKEN + images.countTokens(messages);
}

async function askWithView(signal: AbortSignal): Promise<Reply> {
  let messages = toMessages(view);
  const isNearlyFull = countTokens(messages) > NEARLY_FULL * window.size();
  const summary = isNearlyFull ? await summarise(KEPT_SHARE * window.size(), signal) : undefined;
  if (summary) messages = toMessages(viewAfter(summary));
  const reply = await askAndCount(messages, signal, remember);
  if (summary) remember(summary); // We keep the summary only if the request succeeded.
  return reply;
}

export const askWithinWindow = images.withFallback(window.withOverflowRecovery(askWithView));

// Keeps about `room` tokens of the view as they are, and asks the model to summarise the rest.
async function summarise(room: number, signal: AbortSignal): Promise<Summary | undefined> {
  const sizeOf = (events: Event[]) => countTokens(toMessages(events));
  const split = chooseSplit(view, room, sizeOf);
  if (!split) return undefined;
  const [, ...messages] = toMessages(split.older); // This leaves out the system prompt.
  const transcript = messages.map(({ role, content }) => `[${role}]\n${content}`).join("\n");

  function askForSummary(text: string, onPiece: OnPiece): Promise<Reply> {
    const system: Message = { role: "system", content: SUMMARISER };
    const user: Message = { role: "user", content: `${text}\n\n${INSTRUCTION}` };
    return ask([system, user], signal, onPiece);
  }
  const written = await window.inPieces(askForSummary, transcript, split.older, signal);
  return { type: "summary", ...written, kept: split.kept };
}

export async function compact(signal: AbortSignal): Promise<string> {
  const summary = await summarise(0, signal);
  if (!summary) return "Nothing to compact yet.";
  if (summary.failure) return `${summary.failure} Nothing was compacted.`;
  remember(summary);
  return describeWindow();
}
