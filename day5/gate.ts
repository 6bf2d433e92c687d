// The completion gate. A <final> is only a claim, so the program looks for itself.
import type { Listener } from "./events.ts";
import type { Session } from "./memory/session.ts";
import { makeSafe } from "./run-actions.ts";
import type { Shell } from "./shell.ts";
import type { Tally } from "./tally.ts";
import { openTodos } from "./tools/todo.ts";

// `verified` is null where no check ran. `text` is the evidence for a rejection.
export type Verdict = { accepted: boolean; verified: boolean | null; text: string };
export type Gate = (emit: Listener, signal: AbortSignal) => Promise<Verdict>;

type Parts = {
  verify: string;
  always: boolean;
  shell: Shell;
  key: string;
  session: Session;
  tally: Tally;
};

const VERIFY_SECONDS = 600;

export function createGate({ verify, always, shell, key, session, tally }: Parts): Gate {
  return async (emit, signal) => {
    // A list left over from another turn must not block the answer to a simple question.
    const open = tally.setTodos || tally.changed ? openTodos(session.view.todos) : "";
    if (open) {
      const text = `Not finished: these todos are open. Do them, or update the list.\n${open}`;
      return { accepted: false, verified: null, text };
    }
    if (!verify || !(always || tally.changed)) return { accepted: true, verified: null, text: "" };

    emit({ type: "notice", text: `Checking with ${verify}` });
    // What the model ran earlier proves nothing: it may have run something else, or changed more.
    const { ok, text: output } = await shell(verify, VERIFY_SECONDS, signal);
    signal.throwIfAborted();
    if (ok) return { accepted: true, verified: true, text: "" };
    const text = `Not finished: \`${verify}\` fails. Find the cause and fix it.\n${output}`;
    return { accepted: false, verified: false, text: makeSafe(text, key) };
  };
}
