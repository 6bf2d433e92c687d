// Builds the watchdog: a bash script that kills a child process when we die, even by kill -9.

// The watchdog waits on a socket whose other end we hold. The system closes that end when we die,
// and `read` then fails. If we send a line first, the watchdog leaves without ending anything.
// `$$` is the child, which leads its own session. `kill 0` reaches its whole process group.
export function watchdogOn(descriptor: number): string {
  const endAll = "kill 0; sleep 0.3; pkill -KILL -s $$; kill -KILL 0";
  const watchdog = `trap '' TERM; TMOUT= read -r <&${descriptor} && exit; exec 2>&1; ${endAll}`;
  // It starts from a subshell that ends at once, so the child does not see it as a child of its own.
  return `( (${watchdog}) </dev/null >/dev/null & )`;
}
