// The few lines of bash that run before each command, and then become it.

// This ends the command if we die, even by kill -9. Our end of its stderr is a socket, and a read
// from that returns when the socket closes. `$$` is the command, which leads its own session.
const WATCHDOG =
  "(read -r <&2; exec 2>&1; kill -0 $$ && { pkill -KILL -s $$; kill -KILL 0; }) >/dev/null";

// This gives the command a real pipe, since `> /dev/stderr` fails on a socket. When we have gone,
// the second cat takes over, so that a background process does not die for printing.
const RELAY = "(cat; cat >/dev/null; :) <&0 2>/dev/null";

// Each is started from a subshell that ends at once, so the command does not find it as its child.
export const WRAPPER = `(${WATCHDOG} &); exec > >(${RELAY} &) 2>&1; exec "$@"`;

// Takes a program and its arguments, and gives bash's arguments for running the wrapper first.
export function withWrapper(command: string[]): string[] {
  return ["-c", WRAPPER, "bash", ...command];
}
