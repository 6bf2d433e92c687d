// Keeps learners' code from an earlier release working. The current days call none of this.
import type { Workspace } from "../files/index.ts";
import type { Settings } from "../settings/index.ts";
import type { Listener } from "../turn/index.ts";
import { trustedPath } from "./sandbox/path.ts";
import { createShell } from "./shell.ts";

// The oldest code passes only the API key. No such code sets PATH, which --sandbox needs.
export function openShell(given: Settings | string, workspace: Workspace, show: Listener) {
  const settings = typeof given === "string" ? ({ secret: given } as Settings) : given;
  if (settings.sandbox) process.env.PATH = trustedPath(settings);
  const shell = createShell(settings, workspace, show);
  function wrap(args: string[], isOwn = false): string[] {
    return isOwn ? shell.wrapWithoutSandbox(args) : shell.wrap(args);
  }
  return { ...shell, wrap };
}
