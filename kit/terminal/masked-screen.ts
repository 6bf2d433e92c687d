// Wraps the screen so that it never prints an API key, even one that arrives in several pieces.
import { withoutKeys } from "../wire/index.ts";
import { type Screen, withFilter } from "./screen.ts";
import type { Voice } from "./voices.ts";

export function withKeysMasked(screen: Screen, keys: string[]): Screen {
  if (keys.length === 0) return screen;
  // Text that could be the start of a key waits here, until we see what follows it.
  let held = { voice: "model" as Voice, text: "" };

  function flush(): void {
    if (held.text) screen.write(held.voice, held.text);
    held.text = "";
  }

  function write(voice: Voice, piece: string): void {
    if (voice !== held.voice) flush();
    const text = withoutKeys(held.text + piece, keys);
    const safeLength = Math.min(...keys.map((key) => startOfUnfinished(key, text)));
    held = { voice, text: text.slice(safeLength) };
    screen.write(voice, text.slice(0, safeLength));
  }

  return withFilter(screen, write, flush);
}

// For the key "sk-123" and the text "Use sk-", this returns 4.
function startOfUnfinished(key: string, text: string): number {
  let start = Math.max(0, text.length - key.length);
  while (!key.startsWith(text.slice(start))) start++;
  return start;
}
