// Locks a file in our home folder, so only one process writes it. A killed process's lock is removed.
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "../turn/index.ts";

const MAX_TRIES = 100;
const LONGEST_PAUSE_MS = 50;

// Each process creates its own lock file, and then looks for others. Two that start together may
// both be refused, but they can never both get the lock. Returns the function that unlocks.
export function lock(folder: string, id: string, label = `Session ${id}`): () => void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const mine = join(folder, `${id}.${process.pid}`);
  const unlock = () => fs.rmSync(mine, { force: true });
  fs.writeFileSync(mine, "");
  for (const name of fs.readdirSync(folder)) {
    const [locked, pid] = name.split(".");
    const path = join(folder, name);
    if (locked !== id || path === mine) continue;
    if (isRunning(Number(pid))) {
      unlock();
      const advice = `If that process is not tagloop, delete ${path}.`;
      throw new UsageError(`${label} is in use by process ${pid}. ${advice}`);
    }
    fs.rmSync(path, { force: true });
  }
  return unlock;
}

// Waits for a lock that is only held for a moment. The pause is random, so two do not keep meeting.
export async function withLock(folder: string, id: string, work: () => void): Promise<void> {
  let unlock: (() => void) | undefined;
  for (let tries = 1; !unlock; tries++) {
    try {
      unlock = lock(folder, id, `The ${id} file`);
    } catch (error) {
      if (!(error instanceof UsageError) || tries === MAX_TRIES) throw error;
      await sleep(Math.random() * LONGEST_PAUSE_MS);
    }
  }
  try {
    work();
  } finally {
    unlock();
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0); // Signal 0 only asks whether the process exists.
  } catch {
    return false;
  }
}
