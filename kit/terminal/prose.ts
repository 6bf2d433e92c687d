// Extracts the text that the user should see from a streaming reply, and hides the tags. This
// affects only the display. The complete reply is parsed separately, in kit/protocol.

export type Section = "prose" | "reasoning" | "final";
type State = Section | "hidden";

const OUR_TAG = /<\/?(?:final|think|thinking|thought)>|<(?:action|observation)\W/;
// These may start a tool call in the model's own format, so we hide what follows. If it was part of
// the answer, the display prints it when the turn ends. List<String> does not match.
const MAYBE_CALL =
  /(?<!\w)<[a-z]\w*[\s>=:]|<[|｜]|<tool_|\[TOOL_CALLS\]|\{\s*"(?:name|tool\w*|function|action)"/;
const TAG = new RegExp(`(${OUR_TAG.source}|${MAYBE_CALL.source})`, "i");
const UNFINISHED_TAG = /(?:\w?<\/?\w*|\[[A-Z_]*|\{\s*(?:"\w*)?)$/;
const LONGEST_TAG_CHARS = 24;
// A tag after an opening backtick is only being mentioned, as in "end with `<final>`".
const OPENS_MENTION = /(?<![!-'*-~)])`$/;

export function createProseFilter(show: (section: Section, text: string) => void) {
  let state: State = "prose";
  let held = "";
  let lastChars = "";
  return (chunk: string): void => {
    const text = held + chunk;
    held = UNFINISHED_TAG.exec(text.slice(-LONGEST_TAG_CHARS))?.[0] ?? "";
    // `split` includes the captured group, so every odd index is a tag.
    const pieces = text.slice(0, text.length - held.length).split(TAG);
    for (const [i, piece] of pieces.entries()) {
      if (state === "hidden") return;
      const isTag = i % 2 === 1 && !OPENS_MENTION.test(lastChars);
      const next: State | undefined = isTag ? stateAfter(state, piece.toLowerCase()) : undefined;
      lastChars = (lastChars + piece).slice(-2);
      if (next) state = next;
      else show(state, piece);
    }
  };
}

// Returns undefined if the tag has no meaning in this section, and should be shown as text.
function stateAfter(section: Section, tag: string): State | undefined {
  if (section === "final") return tag === "</final>" ? "hidden" : undefined;
  if (section === "reasoning") return tag.startsWith("</th") ? "prose" : undefined;
  if (tag === "<final>") return "final";
  if (/^<(think|thinking|thought)>/.test(tag)) return "reasoning";
  return tag.startsWith("</") ? "prose" : "hidden";
}
