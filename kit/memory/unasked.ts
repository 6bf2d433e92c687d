// Reads a rules or skill file. No approval is asked, so secrets and outside files are skipped.
import { statOf, type Workspace } from "../files/index.ts";
import { isInside, isSecret, writeRisk } from "../guard/index.ts";
import { readText } from "../settings/index.ts";

export type Notice = (text: string) => void;

const MAX_BYTES = 1_000_000;

// Returns undefined if the file is missing or skipped. The user is told why a file was skipped.
export function readUnasked(workspace: Workspace, path: string, within: string, notice: Notice) {
  const stats = statOf(path);
  if (!stats?.isFile()) return undefined;
  try {
    const { real, shown } = workspace.locate(path);
    if (isSecret(shown) || writeRisk(shown)) throw new Error("it is a secret file, or in .git.");
    if (!isInside(within, real)) throw new Error("its real path is outside the project.");
    if (stats.size > MAX_BYTES) throw new Error("it is over 1 MB.");
    return readText(real).replace(/\r\n?/g, "\n").trim();
  } catch (error) {
    notice(`Left out ${path}: ${(error as Error).message}`);
    return undefined;
  }
}
