// Builds the watchdog: a bash script that kills a child process when we die, even by kill -9.

// The watchdog waits on a socket whose other end we hold. The system closes that end when we die,
// and `read` then fails. If we send a line first, the watchdog leaves without ending anything.
// `$$` is the child, which leads its own session. `kill 0` reaches its whole process group.
// A child that is still running gets `graceSeconds` to end by itself.
export function watchdogOn(descriptor: number, graceSeconds = 0): string {
  const wait = graceSeconds > 0 ? `kill -0 $$ && sleep ${graceSeconds}; ` : "";
  const endAll = `${wait}kill 0; sleep 0.3; pkill -KILL -s $$; kill -KILL 0`;
  const watchdog = `trap '' TERM; TMOUT= read -r <&${descriptor} && exit; exec 2>&1; ${endAll}`;
  // It starts from a subshell that ends at once, so the child does not see it as a child of its own.
  return `( (${watchdog}) </dev/null >/dev/null & )`;
}

// The command needs a real pipe, because `> /dev/stderr` fails on a socket. After we exit, the
// second cat discards the output, so that a background process is not killed by SIGPIPE.
const RELAY = "(cat; cat >/dev/null; :) <&0 2>/dev/null";

// This script starts the watchdog, and then runs a command by `exec`. The watchdog listens on the
// command's stderr, which is a socket that we hold.
export const WRAPPER = `${watchdogOn(2)}; exec > >(${RELAY} &) 2>&1; exec "$@"`;

// Takes a program and its arguments, and returns bash's arguments for running it in the wrapper.
export function withWrapper(command: string[]): string[] {
  return ["-c", WRAPPER, "bash", ...command];
}
