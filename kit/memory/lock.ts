// Locks a session so that only one process writes its log. A killed process's lock is removed.
import fs from "node:fs";
import { join } from "node:path";
import { UsageError } from "../turn/index.ts";

// Each process creates its own lock file, and then looks for others. Two that start together may
// both be refused, but they can never both get the lock. Returns the function that unlocks.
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
      const advice = `If that process is not tagloop, delete ${path}.`;
      throw new UsageError(`Session ${id} is in use by process ${pid}. ${advice}`);
    }
    fs.rmSync(path, { force: true });
  }
  return unlock;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0); // Signal 0 only asks whether the process exists.
  } catch {
    return false;
  }
}
