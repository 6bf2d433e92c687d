// Finds the temporary files that a command has just written with a redirect such as `> /tmp/log`.
// They contain only the command's own output, so the model may read them.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute } from "node:path";
import { isInside, readScript } from "../guard/index.ts";
import { CLOCK_MS, statOf } from "./identity.ts";

export function logsWrittenBy(command: string, startedAt: number): string[] {
  if (/>>|<>/.test(command)) return []; // With >> or <>, the file keeps its earlier content.
  const named = readScript(command).commands.flatMap(({ writes }) => writes);
  const written = named.filter(isAbsolute).filter((path) => {
    const stats = statOf(path, fs.lstatSync);
    return stats?.isFile() && stats.mtimeMs >= startedAt - CLOCK_MS;
  });
  const folders = ["/tmp", tmpdir()].filter(fs.existsSync).map((path) => fs.realpathSync(path));
  const real = written.map((path) => fs.realpathSync(path));
  return real.filter((path) => folders.some((folder) => isInside(folder, path)));
}
