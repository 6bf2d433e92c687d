// A small model often prints its fix in an answer, and edits nothing. This asks it for the edit.
// The code in an answer is never applied: it may be a sketch, a part, or the old version.
import type { Event } from "../turn/index.ts";
import type { Block } from "./blocks.ts";

const MAKE_THE_EDIT =
  'Code in an answer changes no file. Send your fix as <action tool="edit_file">.';

export function hintFor(block: Block, hasActed: boolean): Extract<Event, { type: "hint" }>[] {
  const [reply] = block;
  const failsCheck = block.some((event) => event.type === "verdict" && event.verified === false);
  if (reply.type !== "reply" || reply.tools.length > 0 || !failsCheck) return [];
  return !hasActed || reply.text.includes("```") ? [{ type: "hint", text: MAKE_THE_EDIT }] : [];
}
