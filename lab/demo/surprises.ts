// Finds where a demo left its script. The scripted model cannot notice, and would answer regardless.
import type { Request } from "../harness/scripted.ts";
import type { Scene } from "./scenes.ts";

const FAILURE = /<observation[^>]* tool="([^"]*)" status="error">\s*([^\n<]{0,80})/;

// Gives undefined if the run went as the script expects. `lastReply` is the one that was given last.
export function findSurprise(scene: Scene, requests: Request[], lastReply: unknown) {
  const { replies, mayFail = [], reliesOn = {} } = scene;
  for (const [i, { messages, raw }] of requests.entries()) {
    const failure = FAILURE.exec(String(messages.at(-1)?.content)); // It is a list if it has images.
    if (failure && i > 0 && !mayFail.includes(i - 1)) return `${failure[1]} failed: ${failure[2]}`;
    if (reliesOn[i] && !raw.includes(reliesOn[i])) return `request ${i + 1} lacks ${reliesOn[i]}`;
  }
  if (Array.isArray(replies)) {
    if (requests.length === replies.length) return undefined;
    return `the script has ${replies.length} replies, and the agent asked for ${requests.length}`;
  }
  if (!scene.fails && !String(lastReply).includes("<final>")) return "it never reached the answer";
}
