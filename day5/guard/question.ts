// Puts a request to the person, with the whole command or the diff in view.
import { setTimeout as sleep } from "node:timers/promises";
import { hasTerminal, type Keyboard } from "../keyboard.ts";
import type { Screen } from "../screen.ts";
import type { Policy } from "./permit.ts";

const SETTLE_MS = 50;

export function askOnTerminal(useKeyboard: () => Keyboard, screen: Screen): Policy["ask"] {
  return async ({ level, why, verb, subject, detail }, signal) => {
    if (!hasTerminal()) return "nobody";
    const keyboard = useKeyboard();
    await sleep(SETTLE_MS, null, { signal }); // lets what was typed ahead arrive, and be set aside
    screen.line("question", `${verb}: ${subject}`);
    for (const line of detail?.split("\n") ?? []) {
      screen.line(line[0] === "+" ? "added" : line[0] === "-" ? "error" : "note", line);
    }
    if (why) screen.line("error", `Careful: ${why}.`);
    const scope = level === "ordinary" && verb === "Write" ? "ordinary writes" : "exactly this";
    const typed = await keyboard.question(`Allow? [y]es, [N]o, [a]lways (${scope}): `, signal);
    screen.spin();
    return /^y(es)?$/i.test(typed) ? "yes" : /^a(lways)?$/i.test(typed) ? "always" : "no";
  };
}
