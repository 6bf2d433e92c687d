// Makes the summary that will stand in the view for its older blocks.
import type { Agent } from "../agent.ts";
import { ask } from "../ask.ts";
import { clip } from "../clip.ts";
import type { Listener } from "../events.ts";
import type { Message } from "../model.ts";
import { parse } from "../parse.ts";
import { render } from "./render.ts";
import { BYTES_PER_TOKEN, estimate } from "./tokens.ts";
import { currentTask } from "./view.ts";

// Of the window: how much the view may keep, and how much the request for a summary may take.
export type Shares = { keep: number; read: number };

const SUMMARISER = "You summarise a coding agent's work, so that it can go on from the summary.";
const INSTRUCTION = `Summarise the transcript above in plain text, with no tags, under the headings
Goal; Rules from the user; Done so far (with file names); Facts learned; Still to do.
Be brief. The newest steps are not shown here: they will follow your summary.`;
const DROPPED = "\n(Some earlier steps were dropped. Look again at whatever you need.)";

export async function compact(agent: Agent, shares: Shares, signal: AbortSignal) {
  const { view } = agent.session;
  const { tokens, scale } = agent.window;
  const window = tokens / scale; // as our own estimate would count it
  const summaryTokens = window / 8;
  const task = currentTask(view);

  // Keep the newest block, and as many before it as there is room for.
  let room = window * shares.keep - summaryTokens - estimate(agent.system, task?.text ?? "");
  let kept = 0;
  for (const block of view.blocks.toReversed()) {
    if (block !== task) room -= estimate(render({ summary: "", blocks: [block] }, tokens));
    if (room < 0 && kept > 0) break;
    kept++;
  }
  const blocks = view.blocks.slice(0, -kept);
  if (blocks.every((block) => block === task)) return undefined;

  agent.emit({ type: "notice", text: "Summarising the older steps." });
  const older = render({ summary: view.summary, blocks }, tokens);
  const text = await summarise(agent, older, window * shares.read, signal).catch((error: Error) => {
    if (signal.aborted || shares.keep === 0) throw error; // /compact is in no hurry to drop steps
    agent.emit({ type: "notice", text: `${error.message}\nThe older steps are dropped instead.` });
    return view.summary.replace(DROPPED, "") + DROPPED;
  });
  return { type: "summary", text: clip(text, summaryTokens * BYTES_PER_TOKEN), kept } as const;
}

async function summarise(agent: Agent, older: Message[], maxTokens: number, signal: AbortSignal) {
  const transcript = older.map(({ role, content }) => `[${role}]\n${content}`).join("\n");
  const room = maxTokens - estimate(SUMMARISER, INSTRUCTION);
  const content = `${clip(transcript, room * BYTES_PER_TOKEN)}\n\n${INSTRUCTION}`;
  const emit: Listener = (event) => /^(text|reasoning)$/.test(event.type) || agent.emit(event);
  const summariser = { ...agent, system: SUMMARISER, emit };
  const reply = parse((await ask(summariser, [{ role: "user", content }], signal)).text, []);
  if (reply.type !== "answer") throw new Error("The model sent no summary.");
  return reply.answer;
}
