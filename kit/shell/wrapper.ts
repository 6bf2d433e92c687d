// The few lines of bash that run before each command, and then become it.
import { watchdogOn } from "./watchdog.ts";

// This gives the command a real pipe, since `> /dev/stderr` fails on a socket. When we have gone,
// the second cat takes over, so that a background process does not die for printing.
const RELAY = "(cat; cat >/dev/null; :) <&0 2>/dev/null";

// The watchdog listens on the command's stderr, which is a socket that we hold.
export const WRAPPER = `${watchdogOn(2)}; exec > >(${RELAY} &) 2>&1; exec "$@"`;

// Takes a program and its arguments, and gives bash's arguments for running the wrapper first.
export function withWrapper(command: string[]): string[] {
  return ["-c", WRAPPER, "bash", ...command];
}
