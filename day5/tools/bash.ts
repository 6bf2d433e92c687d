// The bash tool.
import { commandLevel } from "../guard/commands.ts";
import type { Shell } from "../shell.ts";
import { count, type Tool } from "../tool.ts";
import type { Workspace } from "../workspace.ts";

const DEFAULT_SECONDS = 120;

export function bash({ permit }: Workspace, shell: Shell): Tool {
  return {
    name: "bash",
    description: `Run a command in the workspace, with no input. timeout is in seconds (${DEFAULT_SECONDS}).`,
    parameters: ["command", "timeout?"],
    readOnly: false,
    async run(args, signal) {
      const seconds = count(args, "timeout") ?? DEFAULT_SECONDS;
      await permit({ ...commandLevel(args.command), verb: "Run", subject: args.command }, signal);
      const { ok, text } = await shell(args.command, seconds, signal);
      if (!ok) throw new Error(text);
      return text;
    },
  };
}
