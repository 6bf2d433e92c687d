// Lets one process at a time write a session, even after another was killed while holding it.
import fs from "node:fs";
import { join } from "node:path";
import { UsageError } from "../flags.ts";

// Each process signs in first and then looks for others. Two at once may both lose, never both win.
export function lock(folder: string, id: string): () => void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const mine = join(folder, `${id}.${process.pid}`);
  const unlock = () => fs.rmSync(mine, { force: true });
  fs.writeFileSync(mine, "");
  for (const name of fs.readdirSync(folder)) {
    const [session, pid] = name.split(".");
    const path = join(folder, name);
    if (session !== id || path === mine) continue;
    if (isRunning(Number(pid))) {
      unlock();
      throw new UsageError(
        `Session ${id} is in use by process ${pid}. If it is not, delete ${path}.`,
      );
    }
    fs.rmSync(path, { force: true });
  }
  return unlock;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0); // signal 0 only asks
  } catch {
    return false;
  }
}
