// Collects what a subagent had found when it stopped without an answer.
import { join } from "node:path";
import { clip } from "../protocol/index.ts";
import { readLog } from "./log.ts";
import { fairShare } from "./shares.ts";

const MAX_BYTES = 8000;
const MAX_ENTRIES = 40; // With more entries, each one would be too short to be useful.

// Returns the subagent's newest replies and observations, each shortened to a fair share.
export function findingsOf(home: string, session?: string): string {
  if (!session) return "";
  const entries: { text: string }[] = [];
  for (const event of readLog(join(home, "sessions", `${session}.jsonl`), () => {})) {
    const isFinding = event.type === "observation" && event.status === "ok";
    if (isFinding || event.type === "reply" || event.type === "summary") entries.push(event);
  }
  const newest = entries.slice(-MAX_ENTRIES);
  const share = fairShare(newest, MAX_BYTES);
  const texts = newest.map(({ text }) => clip(text, share, ""));
  return texts.length > 0 ? `\nThese were its last steps:\n${texts.join("\n")}` : "";
}
