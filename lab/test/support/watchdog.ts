// Stops work that has gone quadratic, which at our sizes takes minutes. This measures no speed.
import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";

const MOST_CPU_SECONDS = 20; // The processor's time does not grow when the machine is busy.
const HUNG_MS = 300_000;

export function unlessRunaway(work) {
  const before = process.cpuUsage();
  try {
    return runInNewContext("work()", { work }, { timeout: HUNG_MS });
  } finally {
    assert(process.cpuUsage(before).user < MOST_CPU_SECONDS * 1e6, "That work ran away.");
  }
}
