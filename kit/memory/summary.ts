// Asks the model for a compaction summary. A long transcript is summarised in several requests.
import { BYTES_PER_TOKEN, clip, tidy } from "../protocol/index.ts";
import type { Event, Listener } from "../turn/index.ts";
import { ModelError, type OnPiece, type Reply } from "../wire/index.ts";

export type Summariser = (transcript: string, onPiece: OnPiece) => Promise<Reply>;

export const SUMMARY_SHARE = 1 / 8; // The summary may fill this share of the context.
const PIECE_SHARE = 0.6; // Each piece of the transcript may fill this share.
const MAX_HALVINGS = 4;
const DROPPED = "(Some earlier steps were dropped. Look again at whatever you need.)";
const FINAL = /<final>(.*)<\/final>/s;

export async function summariseTranscript(
  transcript: string,
  windowTokens: number,
  summariser: Summariser,
  show: Listener,
): Promise<string> {
  const windowBytes = windowTokens * BYTES_PER_TOKEN;
  let unread = Buffer.from(transcript);
  const onPiece: OnPiece = (piece) => {
    if (piece.type !== "text" && piece.type !== "reasoning") show(piece);
  };
  let summary = "";
  let halvings = 0;
  while (unread.length > 0) {
    const end = endOfPiece(unread, Math.ceil((windowBytes * PIECE_SHARE) / 2 ** halvings));
    const soFar = summary ? `[summary of what came before]\n${summary}\n` : "";
    try {
      const reply = await summariser(soFar + unread.toString("utf8", 0, end), onPiece);
      summary = clip(summaryIn(reply), windowBytes * SUMMARY_SHARE);
      unread = unread.subarray(end);
    } catch (error) {
      const isOverflow = error instanceof ModelError && error.kind === "overflow";
      if (!isOverflow || halvings === MAX_HALVINGS) throw error;
      halvings++;
    }
  }
  return summary;
}

// A piece ends at the end of a line, if there is one in its second half.
function endOfPiece(unread: Buffer, maxBytes: number): number {
  if (unread.length <= maxBytes) return unread.length;
  const lineEnd = unread.lastIndexOf("\n", maxBytes);
  return lineEnd > maxBytes / 2 ? lineEnd + 1 : maxBytes;
}

function summaryIn(reply: Reply): string {
  if (reply.cut) throw new Error("The token limit cut the summary short.");
  const { text, problem } = tidy(reply, []);
  const answer = FINAL.exec(text)?.[1];
  const acts = answer === undefined && text.includes("<action");
  if (problem || acts) throw new Error("The model sent no summary.");
  return answer ?? text;
}

// If summarising fails, the previous summary stays, with a note that later steps were dropped.
export function withoutSummary(older: Event[], error: Error): { text: string; failure?: string } {
  const previous = older.find((event) => event.type === "summary");
  const failure = error.message;
  if (previous?.failure) return { text: previous.text, failure };
  return { text: `${previous?.text ?? ""}\n${DROPPED}`.trim(), failure };
}
