// Tracks the tokens that a session has used, and the last request that its log recorded.
import { describeSettings, type Settings } from "../settings/index.ts";
import { addUsage, type Event, type News, noUsage } from "../turn/index.ts";
import { type Message, mask } from "../wire/index.ts";

export type Ledger = ReturnType<typeof openLedger>;

export function openLedger() {
  const usage = noUsage();
  let lastSettings: News["settings"];
  let lastSystem = "";
  const lastMessages: Message[] = [];

  function add(event: Event): void {
    if (event.type === "usage" || event.type === "subagent") addUsage(usage, event.usage);
    if (event.type !== "request" || !event.added) return;
    lastSettings = event.settings ?? lastSettings;
    lastSystem = event.system ?? lastSystem;
    lastMessages.length = Math.min(lastMessages.length, event.same ?? 0);
    for (const message of event.added) lastMessages.push(message);
  }

  // Each request repeats the last one, so only the new part is logged. This keeps the log small.
  function newsIn([first, ...messages]: Message[], settings: Settings): News {
    const hide = (text: string) => mask(text, settings.secret);
    const differs = ({ content }: Message, i: number) =>
      content !== lastMessages[i]?.content && hide(content) !== lastMessages[i]?.content;
    const firstNew = messages.findIndex(differs);
    const same = firstNew < 0 ? messages.length : firstNew;
    const described = hide(JSON.stringify(describeSettings(settings)));
    return {
      settings: described === JSON.stringify(lastSettings) ? undefined : JSON.parse(described),
      system: hide(first.content) === lastSystem ? undefined : hide(first.content),
      same,
      added: messages.slice(same).map(({ role, content }) => ({ role, content: hide(content) })),
    };
  }

  return { usage, add, newsIn, lastSettings: () => lastSettings };
}
