// The gate verifies an answer. "All tests pass" is only a claim, so the program checks for itself.
import { rejection, type Verdict } from "../kit/turn/index.ts";
import { runShell } from "./bash.ts";
import { changes, remember, tally, view } from "./log.ts";
import { rejectTampering } from "./protect.ts";
import { settings } from "./setup.ts";
import { latestTodos } from "./todo.ts";

export const MAX_REJECTIONS = 3;
const VERIFY_SECONDS = 600;
const isUnattended = settings.task !== "" && !settings.readOnly;

export async function gate(signal: AbortSignal): Promise<Verdict> {
  return rejectOpenTodos() ?? rejectTampering() ?? (await runCheck(signal));
}

// The user must learn whether the last edits pass the check, even if the model never answered.
export async function runFinalCheck(signal: AbortSignal): Promise<void> {
  await changes.lookForOtherEdits();
  if (tally.isChecked || signal.aborted || !needsCheck()) return;
  const verdict = rejectTampering() ?? (await runCheck(signal));
  remember({ type: "verdict", ...verdict });
}

// In a conversation, a simple question must not start the whole test suite.
function needsCheck(): boolean {
  const wasLeftToWork = isUnattended && tally.steps > 0;
  return settings.verify !== "" && (tally.worked || wasLeftToWork);
}

function rejectOpenTodos(): Verdict | undefined {
  const todos = latestTodos(view).split("\n");
  const open = todos.filter((line) => line.startsWith("- [ ] ")).join("\n");
  // In a conversation, the user may have asked only for a plan.
  const mustFinish = tally.worked || (isUnattended && tally.planned);
  if (!open || !mustFinish) return undefined;
  return rejection("Not finished: some todos are open.", `${open}\nDo them, or update the list.`);
}

async function runCheck(signal: AbortSignal): Promise<Verdict> {
  if (!needsCheck()) return { accepted: true, verified: null, text: "" };
  remember({ type: "check", command: settings.verify });
  const run = () => runShell(settings.verify, VERIFY_SECONDS, signal);
  const check = await changes.duringCheck(run, signal);
  signal.throwIfAborted();
  // The check runs the model's code, and that code could have changed a protected file.
  if (check.ok) return rejectTampering() ?? { accepted: true, verified: true, text: check.text };
  const reason = `Not finished: \`${settings.verify}\` fails.`;
  return { ...rejection(reason, `Find the cause and fix it.\n${check.text}`), verified: false };
}
