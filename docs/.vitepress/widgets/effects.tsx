// Shows what the program did after a reply, as one card for each thing that happened.
import type { Effect } from "../data.ts";
import type { Words } from "../words/en.ts";

export type CardText = { title: string; text: string; tone?: "good" | "bad" };

export function Card({ card }: { card: CardText }) {
  return (
    <div class={["card", card.tone]}>
      <div class="card-title">{card.title}</div>
      <pre>{card.text.trimEnd()}</pre>
    </div>
  );
}

export function describeEffect(effect: Effect, words: Words["effects"]): CardText {
  switch (effect.type) {
    case "tool":
      if (!effect.isError) return { title: words.tool(effect.tool), text: effect.text };
      return { title: words.toolError(effect.tool), text: effect.text, tone: "bad" };
    case "approval":
      if (effect.isApproved) return { title: words.approved, text: effect.subject };
      return { title: words.declined, text: effect.subject, tone: "bad" };
    case "check":
      return { title: words.check, text: effect.command };
    case "verdict":
      if (effect.isAccepted) return { title: words.accepted, text: effect.text, tone: "good" };
      return { title: words.rejected, text: effect.text, tone: "bad" };
    case "answer":
      return { title: words.answer, text: effect.text, tone: "good" };
    default:
      return { title: words[effect.type], text: effect.text, tone: "bad" };
  }
}
