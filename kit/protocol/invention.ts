// Wraps a model to stop its reply when it starts to hallucinate an observation (a tool's result).
import { type Model, type Piece, withOwnSignal } from "../wire/index.ts";
import { SPEAKER, scan } from "./scan.ts";
import type { Tool } from "./tool.ts";

const STOPPED = "The model began to invent an observation (a tool's result), so it was stopped.";
const OBSERVATION = /<observation\W/i;
const RESCAN_GROWTH = 1.25; // Scanning again after every piece would take quadratic time.

// A final "<observation" may still become "<observations", or turn out to be inside backticks. We
// append both endings before the scan, so that a harmless reply is never stopped.
const TEXT_THAT_MAY_FOLLOW = "s`";

export function withoutInvention(model: Model, tools: Tool[]): Model {
  return (messages, turn, onPiece) =>
    withOwnSignal(turn, async (request) => {
      const invents = watchForInvention(tools);
      let text = "";
      let hasHungUp = false;
      try {
        const reply = await model(messages, request.signal, (piece) => {
          if (hasHungUp) return;
          onPiece(piece);
          if (piece.type === "text") text += piece.text;
          hasHungUp = invents(piece);
          if (hasHungUp) request.abort();
        });
        if (!hasHungUp) return reply;
      } catch (error) {
        if (!hasHungUp) throw error;
      }
      onPiece({ type: "notice", text: STOPPED });
      return { text, cut: false, hadTools: Boolean(messages[0]?.sent) };
    });
}

export function watchForInvention(tools: Tool[]): (piece: Piece) => boolean {
  let text = "";
  let newest = "";
  let isSuspect = false;
  let scannedChars = 0;
  return (piece) => {
    if (piece.type !== "text") return false;
    text += piece.text;
    newest = newest.slice(-"\nObservations".length) + piece.text;
    if (OBSERVATION.test(newest) || SPEAKER.test(newest)) isSuspect = true;
    if (!isSuspect || text.length < scannedChars * RESCAN_GROWTH) return false;
    scannedChars = text.length;
    const lastSpan = scan(text + TEXT_THAT_MAY_FOLLOW, tools).at(-1);
    return lastSpan?.type === "invention";
  };
}
