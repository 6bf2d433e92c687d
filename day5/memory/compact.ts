// Shrinks the view to half the window, by putting a summary in place of its older blocks.
import type { Agent } from "../agent.ts";
import { ask } from "../ask.ts";
import { clip } from "../clip.ts";
import type { Listener } from "../events.ts";
import { parse } from "../parse.ts";
import { render } from "./render.ts";
import { BYTES_PER_TOKEN, estimate } from "./tokens.ts";
import { type Block, currentTask } from "./view.ts";

const SUMMARISER =
  "You summarise a coding agent's work, so that it can go on from the summary alone.";
const INSTRUCTION = `Summarise the transcript above in plain text, with no tags, under these headings:
Goal; Rules from the user; Done so far (with file names); Facts learned; Next. Be brief.`;
const DROPPED = "\n(Some earlier steps were dropped. Look again at whatever you need.)";

export async function compact(agent: Agent, signal: AbortSignal, share = 0.5): Promise<boolean> {
  const { view } = agent.session;
  const { tokens, scale } = agent.window;
  const task = currentTask(view);
  const summaryTokens = tokens / scale / 8;

  // Keep the newest block, and as many before it as there is room for.
  let room = (tokens * share) / scale - summaryTokens - estimate(agent.system, task?.text ?? "");
  let kept = 0;
  for (const block of view.blocks.toReversed()) {
    if (block !== task) room -= estimate(render({ summary: "", blocks: [block] }, tokens));
    if (room < 0 && kept > 0) break;
    kept++;
  }
  const older = view.blocks.slice(0, -kept);
  if (older.every((block) => block === task)) return false;

  agent.emit({ type: "notice", text: "Summarising the older steps." });
  let text = await summarise(agent, older, signal).catch(() => "");
  signal.throwIfAborted();
  if (!text) agent.emit({ type: "notice", text: "No summary came, so they are dropped instead." });
  text ||= view.summary.replace(DROPPED, "") + DROPPED;
  agent.emit({ type: "summary", text: clip(text, summaryTokens * BYTES_PER_TOKEN), kept });
  return true;
}

async function summarise(agent: Agent, blocks: Block[], signal: AbortSignal): Promise<string> {
  const { tokens, scale } = agent.window;
  const messages = render({ summary: agent.session.view.summary, blocks }, tokens);
  const transcript = messages.map(({ role, content }) => `[${role}]\n${content}`).join("\n");
  // This request has to fit too.
  const room = tokens / scale / 2 - estimate(SUMMARISER, INSTRUCTION);
  const content = `${clip(transcript, room * BYTES_PER_TOKEN)}\n\n${INSTRUCTION}`;

  const emit: Listener = (event) => /^(text|reasoning)$/.test(event.type) || agent.emit(event);
  const reply = await ask(
    { ...agent, system: SUMMARISER, emit },
    [{ role: "user", content }],
    signal,
  );
  const parsed = parse(reply.text, []);
  return parsed.type === "answer" ? parsed.answer : "";
}
