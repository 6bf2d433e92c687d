// The gate. A <final> is only a claim, so the program looks for itself.
import type { Verdict } from "../kit/turn/index.ts";
import { runCommand } from "./bash.ts";
import { tally, view } from "./log.ts";
import { rejectTampering } from "./protect.ts";
import { changes, settings, terminal } from "./setup.ts";
import { latestTodos } from "./todo.ts";

export const MAX_REJECTIONS = 3;
const VERIFY_SECONDS = 600;

// `verified` is null where no check ran.
export async function gate(signal: AbortSignal, mindsTodos = true): Promise<Verdict> {
  const todos = latestTodos(view).split("\n");
  const open = todos.filter((line) => line.startsWith("- [ ] ")).join("\n");
  // In a conversation, a plan may be all that was asked for. And a list left over from another turn
  // must not block the answer to a simple question.
  const isUnattended = settings.task !== "" && !settings.readOnly;
  if (mindsTodos && open && (tally.worked || (isUnattended && tally.planned))) {
    const text = `Not finished: some todos are open.\n${open}\nDo them, or update the list.`;
    return { accepted: false, verified: null, text };
  }

  const tampering = rejectTampering();
  if (tampering) return tampering;

  const onlyTalked = !isUnattended && !tally.worked;
  if (!settings.verify || onlyTalked) return { accepted: true, verified: null, text: "" };

  // What the model ran earlier proves nothing: it may have run something else, or changed more.
  terminal.show({ type: "notice", text: `Checking with ${settings.verify}` });
  const runCheck = () => runCommand(settings.verify, VERIFY_SECONDS, signal);
  const check = await changes.during(runCheck, signal, { isCheck: true });
  signal.throwIfAborted();
  // The check runs code that the model wrote, and that could have done the tampering.
  if (check.ok) return rejectTampering() ?? { accepted: true, verified: true, text: check.text };
  const complaint = `Not finished: \`${settings.verify}\` fails.\nFind the cause and fix it.`;
  return { accepted: false, verified: false, text: `${complaint}\n${check.text}` };
}
