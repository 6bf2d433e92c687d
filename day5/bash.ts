// The bash tool: runs a shell command, once it is approved.
import { spawn } from "node:child_process";
import * as guard from "../kit/guard/index.ts";
import type { Tool } from "../kit/protocol/index.ts";
import { createShell } from "../kit/shell/index.ts";
import { changes } from "./log.ts";
import { permit } from "./permit.ts";
import { settings, terminal, workspace } from "./setup.ts";

export const shell = createShell(settings, workspace, terminal.show);

export const bash: Tool = {
  name: "bash",
  description: `Run a command in a new shell (cd does not last), with no input.
Optional: timeout, in seconds (120). ${shell.advice}`,
  example: '<action tool="bash"><command>COMMAND</command></action>',
  parameters: ["command", "timeout?"],
  kinds: { command: "shell", timeout: "seconds" },
  async run(args, signal) {
    const seconds = Number(args.timeout || 120);
    await permit(guard.rateCommand(args.command, settings.root), signal);
    const result = await changes.during(() => runShell(args.command, seconds, signal), signal);
    if (!result.ok) throw new Error(result.text, { cause: result.ending });
    return result.text;
  },
};

export function runShell(command: string, seconds: number, signal: AbortSignal, wrap = shell.wrap) {
  signal.throwIfAborted();
  const child = spawn("bash", wrap(["-c", command]), {
    cwd: settings.root,
    env: shell.environment, // These are the user's variables, without our API key.
    stdio: ["ignore", "pipe", "pipe"], // A command that waits for input would hang the agent.
    detached: true, // This lets us stop the command together with its child processes.
  });
  return shell.supervise(child, seconds, signal);
}
