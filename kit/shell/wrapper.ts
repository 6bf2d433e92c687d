// Builds the wrapper: a bash script that starts the watchdog, and then runs the command by `exec`.
import { watchdogOn } from "./watchdog.ts";

// The command needs a real pipe, because `> /dev/stderr` fails on a socket. After we exit, the
// second cat discards the output, so that a background process is not killed by SIGPIPE.
const RELAY = "(cat; cat >/dev/null; :) <&0 2>/dev/null";

// The watchdog listens on the command's stderr, which is a socket that we hold.
export const WRAPPER = `${watchdogOn(2)}; exec > >(${RELAY} &) 2>&1; exec "$@"`;

// Takes a program and its arguments, and returns bash's arguments for running it in the wrapper.
export function withWrapper(command: string[]): string[] {
  return ["-c", WRAPPER, "bash", ...command];
}
