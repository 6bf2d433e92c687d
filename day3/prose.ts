// Picks what a person should read out of a streaming reply: its prose and answer, without tags.

export type Part = "prose" | "reasoning" | "final";

const TAG = /(<\/?(?:final|think|thinking|thought)>|<(?:action|observation)\W)/i;
const TAG_START = /<\/?[a-z]{0,11}$/i; // held back until we know what it becomes
const OPENS_MENTION = /(?<![!-'*-~)])`$/; // a backtick that does not end a word

// This is only for show. What the reply means is for the parser to say, once it is whole.
export function createProseFilter(show: (part: Part, text: string) => void) {
  let part: Part | "hidden" = "prose";
  let held = "";
  let recent = "";
  return (chunk: string): void => {
    const text = held + chunk;
    held = TAG_START.exec(text.slice(-16))?.[0] ?? "";
    const pieces = text.slice(0, text.length - held.length).split(TAG);
    for (const [i, piece] of pieces.entries()) {
      if (part === "hidden") return;
      const next = i % 2 === 1 && !OPENS_MENTION.test(recent) && after(part, piece.toLowerCase());
      recent = (recent + piece).slice(-2);
      if (next) part = next;
      else show(part, piece);
    }
  };
}

function after(part: Part, tag: string): Part | "hidden" | false {
  if (part === "final") return tag === "</final>" && "hidden";
  if (part === "reasoning") return tag.startsWith("</th") && "prose";
  if (tag === "<final>") return "final";
  if (tag.startsWith("<th")) return "reasoning";
  return tag.startsWith("</") ? "prose" : "hidden";
}
