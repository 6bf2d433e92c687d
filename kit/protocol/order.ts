// Wraps the running of a reply's actions: reads start together, and no change follows a failed one.
import { readBody } from "./body.ts";
import { type Action, type Args, findTool, type Observation, type Tool } from "./tool.ts";

type Run = (action: Action, signal: AbortSignal) => Promise<Observation>;
type Announce = (event: { type: "action"; tool: string; args: Args }) => void;

const SKIPPED = "Skipped: an earlier change in this reply failed. Send it again if you need it.";
const INTERRUPTED = "Not run: the user interrupted.";

// The result must be called with each of `actions` in turn. Each is announced before it starts.
export function inSafeOrder(run: Run, actions: Action[], tools: Tool[], announce: Announce): Run {
  const started = new Map<Action, Promise<Observation>>();
  let changeFailed = false;

  function onlyReads(action?: Action): boolean {
    return Boolean(action && findTool(tools, action.tool)?.readOnly);
  }

  // A change runs alone, since order matters to it. A read takes along the reads that follow it.
  function batchFrom(action: Action): Action[] {
    const first = actions.indexOf(action);
    let last = first;
    while (onlyReads(action) && onlyReads(actions[last + 1])) last++;
    return actions.slice(first, last + 1);
  }

  // Small models send an edit for each line that they look at. Nothing can depend on such an edit.
  function isEmptyEdit({ tool, body }: Action): boolean {
    const { args } = readBody(body, findTool(tools, tool));
    return Boolean(args.old) && args.old === args.new;
  }

  async function start(action: Action, signal: AbortSignal): Promise<Observation> {
    if (signal.aborted) return { tool: action.tool, status: "refused", text: INTERRUPTED };
    if (onlyReads(action)) return run(action, signal);
    if (changeFailed) return { tool: action.tool, status: "refused", text: SKIPPED };
    const observation = await run(action, signal);
    if (observation.status !== "ok" && !isEmptyEdit(action)) changeFailed = true;
    return observation;
  }

  return (action, signal) => {
    if (!started.has(action)) {
      const batch = batchFrom(action);
      for (const { tool, body } of batch) {
        announce({ type: "action", tool, args: readBody(body, findTool(tools, tool)).args });
      }
      for (const member of batch) started.set(member, start(member, signal));
    }
    return started.get(action) as Promise<Observation>;
  };
}
