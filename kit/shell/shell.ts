// Creates the shell helper, which wraps each command, supervises it and formats its result.
import type { ChildProcess } from "node:child_process";
import { logsWrittenBy, type Workspace } from "../files/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Listener } from "../turn/index.ts";
import { mask } from "../wire/index.ts";
import { watchBackground } from "./background.ts";
import { environmentWithout } from "./environment.ts";
import { collectOutput } from "./output.ts";
import { openSandbox } from "./sandbox/sandbox.ts";
import { waitForEnd } from "./wait.ts";
import { withWrapper } from "./watchdog.ts";

// `ending` is a text such as "exit code 1". It is also the last line of `text`, in brackets.
type Result = { ok: boolean; text: string; ending: string };

const REDRAW_MS = 100;
const IN_BACKGROUND = "In the background: COMMAND > /tmp/log 2>&1 &";

export type Shell = ReturnType<typeof createShell>;

export function createShell(settings: Settings, workspace: Workspace, show: Listener) {
  const { secret } = settings;
  const sandbox = openSandbox(settings, show);
  const background = watchBackground(show);

  // These two take bash's arguments. The second is for a command that the user typed.
  const wrap = (args: string[]) => withWrapper([...(sandbox?.prefix() ?? []), "bash", ...args]);
  function wrapWithoutSandbox(args: string[]): string[] {
    return withWrapper([...(sandbox?.unconfined ?? []), "bash", ...args]);
  }

  async function supervise(
    child: ChildProcess,
    seconds: number,
    signal: AbortSignal,
  ): Promise<Result> {
    const startedAt = Date.now();
    const output = collectOutput();
    const showLastLines = (done: boolean) =>
      show({ type: "output", text: mask(output.lastLines(), secret), done });
    const timer = setInterval(() => showLastLines(false), REDRAW_MS);
    try {
      const { ok, ending } = await waitForEnd(child, output.add, seconds, signal);
      background.add(Number(child.pid));
      showLastLines(true);
      const { text, lostBytes } = output.finish();
      const command = child.spawnargs.at(-1) ?? "";
      workspace.afterCommand(command, text);
      if (sandbox) sandbox.afterCommand();
      else logsWrittenBy(command, startedAt).forEach(workspace.lend);
      const whole = `${text || "(no output)"}\n[${ending}]`;
      return { ok, ending, text: workspace.maskAndClip(whole, lostBytes) };
    } finally {
      clearInterval(timer);
    }
  }

  const advice = sandbox?.limits ?? IN_BACKGROUND;
  const environment = { ...environmentWithout(secret), ...(settings.attempts && background.mark) };
  const endBackground = background.endAll;
  return { wrap, wrapWithoutSandbox, environment, supervise, advice, endBackground };
}
