// --attempts N: the gate can tell success, and /undo can go back. Together they are a search.
import type { Changes, Protection } from "../kit/files/index.ts";
import type { Settings } from "../kit/settings/index.ts";
import type { Listener, Outcome, Totals } from "../kit/turn/index.ts";
import type { Endpoint } from "../kit/wire/index.ts";

type Respond = (task: string, signal: AbortSignal) => Promise<Outcome>;
type Parts = {
  settings: Settings;
  changes: Changes;
  protection: Protection;
  tally: Totals;
  remember: Listener;
};

const VARIED_TEMPERATURE = 0.7;
const PASSED_ANYWAY = "The check passes. The model was stopped before it wrote an answer.";

// Takes the agent's loop, and gives back a loop that tries again.
export function withAttempts(respond: Respond, parts: Parts): Respond {
  const { settings, tally, remember } = parts;
  const { attempts } = settings;
  if (!attempts) return respond;

  return async (task, signal) => {
    for (let attempt = 1; ; attempt++) {
      const outcome = await respond(task, signal);
      signal.throwIfAborted();
      // Only the check can end the search. It runs at the step cap too, so one step may be enough.
      if (tally.verified) return { status: "done", answer: outcome.answer ?? PASSED_ANYWAY };
      if (outcome.status === "done") return outcome;

      const failure = `Attempt ${attempt} of ${attempts} did not pass. ${outcome.reason}`;
      if (attempt === attempts) return { status: "unfinished", reason: failure };
      const obstacle = goBack(parts);
      if (obstacle) {
        const reason = `${failure}\nIt cannot be taken back whole, so no other follows: ${obstacle}`;
        return { status: "unfinished", reason };
      }

      // This empties the view. A model that sees its own failure tends to write it again.
      remember({ type: "attempt", attempt: attempt + 1, text: failure });
      vary(settings.endpoint);
    }
  };
}

// Gives what is in the way. To go on would build the next attempt on the remains of this one.
function goBack({ changes, protection }: Parts): string | undefined {
  const obstacle = changes.undoWhole();
  if (obstacle) return obstacle;
  // The check runs the model's code, which can change a protected file that git does not watch.
  const tampered = protection.endTurn();
  if (tampered) return `${protection.describe(tampered.map(({ path }) => path))} is protected.`;
}

// At temperature 0, or with one seed, the same request gets the same reply. Where no temperature is
// set, the server's own is high enough, and some models take no other.
function vary({ options }: Endpoint): void {
  const { temperature, seed } = options;
  if (typeof temperature === "number") {
    options.temperature = Math.max(temperature, VARIED_TEMPERATURE);
  }
  if (typeof seed === "number") options.seed = seed + 1;
}
