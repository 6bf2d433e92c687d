// --attempts N: if the check still fails, roll back the changes and try again with an empty context.
import type { Changes, Protection } from "../kit/files/index.ts";
import { withoutTagAdvice } from "../kit/protocol/index.ts";
import type { Settings } from "../kit/settings/index.ts";
import type { Shell } from "../kit/shell/index.ts";
import type { Listener, Outcome, Totals } from "../kit/turn/index.ts";
import type { Endpoint } from "../kit/wire/index.ts";

type Respond = (task: string, signal: AbortSignal) => Promise<Outcome>;
type Parts = {
  settings: Settings;
  changes: Changes;
  protection: Protection;
  tally: Totals;
  remember: Listener;
  shell?: Shell;
  notes?: { saveHeld: () => Promise<void>; dropHeld: () => void }; // These are for --memory.
};

const VARIED_TEMPERATURE = 0.7;
const NO_ANSWER = "The check passes, so the changes stay. The model did not finish its answer.";
const NO_WORK = "The check passes, although the model changed nothing and gave no answer.";
const SAVE_WARNING = `The changes of a failed attempt are undone. If you edit a file while the agent \
runs a shell command, your edit is undone too. You can then find your version in`;
const COMMAND_WARNING = `Changes made by commands cannot be undone here. So if an attempt runs a \
command and then fails, there will be no more attempts. The cause`;
const ROLLED_BACK = "That attempt did not pass, so any change that it made was rolled back.";
const CANNOT_ROLL_BACK = "Some of its changes cannot be undone, so there will be no more attempts";

// Takes the agent's loop, and returns a loop that tries again.
export function withAttempts(respond: Respond, parts: Parts): Respond {
  const { settings, changes, tally, remember, notes } = parts;
  const { attempts } = settings;
  if (!attempts) return respond;

  const tryAgainAndAgain: Respond = async (task, signal) => {
    const problem = await changes.prepareRollback(signal);
    const text = problem
      ? `${COMMAND_WARNING}: ${problem}.`
      : `${SAVE_WARNING} ${settings.home}/undone`;
    if (!settings.rewrite) remember({ type: "notice", text }); // That mode runs no commands.

    for (let attempt = 1; ; attempt++) {
      const outcome = await respond(task, signal);
      signal.throwIfAborted();
      if (outcome.status === "done") return outcome;
      // The check also runs when the model gives no answer, so one step can be enough.
      if (tally.verified) return { status: "done", answer: answerOfUnfinished(outcome, tally) };

      const failure = `Attempt ${attempt} of ${attempts} did not pass. ${outcome.reason}`;
      const isLast = attempt === attempts;
      // We keep the last attempt's edits for the user. But a failed rewrite may have lost good code.
      if (isLast && !settings.rewrite) return { status: "unfinished", reason: failure };
      notes?.dropHeld();
      const obstacle = await rollBack(parts);
      if (obstacle) {
        const reason = `${failure}\n${CANNOT_ROLL_BACK}: ${obstacle}`;
        return { status: "unfinished", reason };
      }
      if (isLast) {
        remember({ type: "instruction", text: ROLLED_BACK }); // A resumed session must know this.
        return { status: "unfinished", reason: failure };
      }
      signal.throwIfAborted();

      // This empties the context. A model that sees its own mistake tends to write it again.
      remember({ type: "attempt", attempt: attempt + 1, text: failure, advice: adviceOf(parts) });
      vary(settings.endpoint);
    }
  };
  return (task, signal) => tryAgainAndAgain(task, signal).finally(() => finish(parts, signal));
}

async function finish(parts: Parts, signal: AbortSignal): Promise<void> {
  const { settings, tally, notes } = parts;
  // After Ctrl+C, a rewrite may be in the file although the check has not passed.
  const isUnchecked = tally.changes.facts().changedFiles.length > 0 && !tally.verified;
  if (settings.rewrite && signal.aborted && isUnchecked) await rollBack(parts);
  await notes?.saveHeld();
}

// The check passed, but the model did not finish. We tell the user why, such as the step limit.
function answerOfUnfinished(outcome: { answer?: string; reason: string }, tally: Totals): string {
  const answer = outcome.answer ?? (tally.worked ? NO_ANSWER : NO_WORK);
  return `${answer}\n\n(${outcome.reason})`;
}

// The next attempt must not see the failed idea. But if a reply was malformed, the model needs our
// advice on how to write one, or it would make the same mistake in every attempt.
function adviceOf({ tally, settings }: Parts): string | undefined {
  if (!tally.advice) return undefined;
  const [advice] = settings.native ? withoutTagAdvice([tally.advice]) : [tally.advice];
  return `In an earlier attempt at this task, you were told:\n${advice.text}`;
}

// Returns the reason why the next attempt cannot have a clean start, if there is one.
async function rollBack({ shell, changes, protection }: Parts): Promise<string | undefined> {
  // A server that this attempt left running could make the next attempt's check pass.
  const obstacle = (await shell?.endBackground()) ?? (await changes.rollBack());
  if (obstacle) return obstacle;
  // The check runs code that the model wrote, and that code could edit a protected file, such as a
  // test. A rollback does not undo such an edit, so in that case we stop.
  const tampered = protection.endTurn();
  if (tampered) return `${protection.describe(tampered.map(({ path }) => path))} is protected.`;
}

// At temperature 0, or with a fixed seed, the same request gets the same reply. If the user set no
// temperature, we do not send one. The server's default already gives different replies.
function vary({ options }: Endpoint): void {
  const { temperature, seed } = options;
  if (typeof temperature === "number") {
    options.temperature = Math.max(temperature, VARIED_TEMPERATURE);
  }
  if (typeof seed === "number") options.seed = seed + 1;
}
