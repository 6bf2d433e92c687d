// Writes a view out as the messages of a request. The same view always gives the same bytes.
import { clip } from "../clip.ts";
import type { Message } from "../model.ts";
import { formatObservation } from "../observation.ts";
import { BYTES_PER_TOKEN } from "./tokens.ts";
import type { Block, View } from "./view.ts";

const SUMMARY = "This stands for your earlier steps. They may have done part of the request below.";
const NO_ANSWER = "(This turn ended without an answer.)";
const UNCERTAIN =
  "Result uncertain: the program stopped while this ran. Check before you repeat it.";
const NEVER_RAN = "Not run: the program stopped first.";

export function render(view: View, windowTokens: number): Message[] {
  const quarter = Math.floor((windowTokens * BYTES_PER_TOKEN) / 4); // so the newest step fits
  const messages: Message[] = [];
  // Many servers refuse two messages in a row from one role.
  function say(role: Message["role"], content: string): void {
    const last = messages.at(-1);
    if (last?.role === role) last.content += `\n${content}`;
    else messages.push({ role, content });
  }

  if (view.summary) say("user", `${SUMMARY}\n<summary>\n${view.summary}\n</summary>`);
  if (view.pinned) say("user", `Your todo list:\n${view.pinned}`);
  let previous: Block | undefined;
  for (const block of view.blocks) {
    if (block.type === "reply") say("assistant", clip(block.text, quarter));
    else {
      const unanswered = previous && messages.at(-1)?.role === "user";
      if (unanswered && previous?.type !== "undo") say("assistant", NO_ANSWER);
      say("user", block.text);
    }
    for (const text of observe(block, quarter)) say("user", text);
    for (const text of block.feedback) say("user", clip(text, quarter));
    previous = block;
  }
  return messages;
}

function observe({ tools, started, observations }: Block, maxBytes: number): string[] {
  const sizes = observations.map(({ text }) => Buffer.byteLength(text)).sort((a, b) => a - b);
  // Small ones stay whole, and the large ones share what is left.
  let left = maxBytes;
  while (sizes[0] <= left / sizes.length) left -= Number(sizes.shift());
  const share = sizes.length > 0 ? left / sizes.length : Infinity;
  return tools.map((tool, i) => {
    const { status, text } = observations[i] ?? {
      status: "failed",
      text: i < started ? UNCERTAIN : NEVER_RAN,
    };
    return formatObservation({ tool, status, text: clip(text, share) });
  });
}
