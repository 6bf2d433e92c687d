// Finds the temporary files into which a command has just sent its output, as `> /tmp/log` does.
// They hold only what the model would have been shown anyway, so it may read them.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute } from "node:path";
import { isInside, readScript } from "../guard/index.ts";
import { CLOCK_MS, statOf } from "./identity.ts";

export function logsWrittenBy(command: string, startedAt: number): string[] {
  if (/>>|<>/.test(command)) return []; // These keep what the file held before.
  const named = readScript(command).commands.flatMap(({ writes }) => writes);
  const written = named.filter(isAbsolute).filter((path) => {
    const stats = statOf(path, fs.lstatSync);
    return stats?.isFile() && stats.mtimeMs >= startedAt - CLOCK_MS;
  });
  const folders = ["/tmp", tmpdir()].filter(fs.existsSync).map((path) => fs.realpathSync(path));
  const real = written.map((path) => fs.realpathSync(path));
  return real.filter((path) => folders.some((folder) => isInside(folder, path)));
}
