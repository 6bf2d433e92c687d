// Puts together all that is done for the commands of one run.
import type { ChildProcess } from "node:child_process";
import type { Workspace } from "../files/index.ts";
import type { Listener } from "../turn/index.ts";
import { mask } from "../wire/index.ts";
import { watchBackground } from "./background.ts";
import { environmentWithout } from "./environment.ts";
import { collectOutput } from "./output.ts";
import { waitForEnd } from "./wait.ts";
import { wrap } from "./wrapper.ts";

// `ending` is "exit code 1", say. It is also the last line of `text`.
export type Result = { ok: boolean; text: string; ending: string };

const REDRAW_MS = 100;

export function openShell(secret: string, workspace: Workspace, show: Listener) {
  const background = watchBackground(show);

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
      workspace.afterCommand(child.spawnargs.at(-1) ?? "", text, startedAt);
      return {
        ok,
        ending,
        text: workspace.maskAndClip(`${text || "(no output)"}\n[${ending}]`, lostBytes),
      };
    } finally {
      clearInterval(timer);
    }
  }

  return { wrap, environment: environmentWithout(secret), supervise };
}
