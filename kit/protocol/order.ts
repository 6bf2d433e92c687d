// Runs reads in parallel and changes in order. If one change fails, later changes are skipped.
import { argsOf } from "./body.ts";
import {
  type Action,
  type Args,
  findTool,
  hasKind,
  type Observation,
  type Tool,
  valuesOfKind,
} from "./tool.ts";

type Run = (action: Action, signal: AbortSignal) => Promise<Observation>;
type Announce = (event: { type: "action"; tool: string; args: Args }) => void;

const SUBJECT_CHARS = 500;
const INTERRUPTED = "Not run: the user interrupted.";

// Call the returned function with each of `actions`, in order. `announce` is only for copies of
// earlier releases, in which the kit logs each action.
export function inSafeOrder(run: Run, actions: Action[], tools: Tool[], announce?: Announce): Run {
  const started = new Map<Action, Promise<Observation>>();
  let obstacle: Observation | undefined;

  function onlyReads(action?: Action): boolean {
    return Boolean(action && findTool(tools, action.tool)?.readOnly);
  }

  // An action that may change something runs alone. Consecutive read-only actions form one batch.
  function batchFrom(action: Action): Action[] {
    const first = actions.indexOf(action);
    let last = first;
    while (onlyReads(action) && onlyReads(actions[last + 1])) last++;
    return actions.slice(first, last + 1);
  }

  async function start(action: Action, signal: AbortSignal): Promise<Observation> {
    const isChange = !onlyReads(action);
    let whyNot = isChange && obstacle ? skippedAfter(obstacle) : undefined;
    if (signal.aborted) whyNot = INTERRUPTED;
    const skipped: Observation = { tool: action.tool, status: "refused", text: whyNot ?? "" };
    const result = whyNot ? skipped : await run(action, signal);
    const observation = { ...result, ...factsAbout(action, result, tools) };
    if (observation.status === "ok") return observation;
    if (isChange && !observation.hadNothingToDo) obstacle ??= observation;
    if (observation.status === "failed") return observation;
    const [subject = ""] = Object.values(argsOf(action, tools));
    return { ...observation, subject: String(subject).slice(0, SUBJECT_CHARS) };
  }

  return (action, signal) => {
    if (!started.has(action)) {
      const batch = batchFrom(action);
      for (const member of batch) {
        announce?.({ type: "action", tool: member.tool, args: argsOf(member, tools) });
      }
      for (const member of batch) started.set(member, start(member, signal));
    }
    return started.get(action) as Promise<Observation>;
  };
}

function skippedAfter({ tool, status, text }: Observation): string {
  const [reason] = text.split("\n", 1);
  if (status === "refused") return `Skipped, since the ${tool} before it did not run. ${reason}`;
  return `Skipped, since the ${tool} before it failed. Send it again if you need it.`;
}

// The tally, the terminal and the --show page cannot look a tool up. So each observation carries
// the facts that they need about its tool, and those facts are logged with it.
function factsAbout(action: Action, { status }: Observation, tools: Tool[]): Partial<Observation> {
  const tool = findTool(tools, action.tool);
  if (!tool && status === "refused") return { headline: "No such tool.", teachesTags: true };
  const facts: Partial<Observation> = {};
  const tookEffect = status === "ok" || (status === "failed" && !tool?.failsCleanly);
  if (tookEffect && !tool?.readOnly && !tool?.leavesWorkspaceAlone) {
    facts.effect = hasKind("shell", tool) || tool?.source ? "shell" : "write";
  }
  if (status !== "ok") return facts;
  if (!hasKind("firstLine", tool)) return { ...facts, isPlan: tool?.isPlan };
  const [firstLine] = valuesOfKind("firstLine", argsOf(action, tools), tool);
  return { ...facts, firstLine: Number(firstLine || 1) };
}
