// Creates an AbortSignal for one request, so that aborting the request does not abort the turn.

// AbortSignal.any would do this, but in Node 20 it leaks each signal until the turn ends.
export async function withOwnSignal<Result>(
  turn: AbortSignal,
  request: (controller: AbortController) => Promise<Result>,
): Promise<Result> {
  turn.throwIfAborted();
  const controller = new AbortController();
  const interrupt = () => controller.abort(turn.reason);
  turn.addEventListener("abort", interrupt);
  try {
    return await request(controller);
  } finally {
    turn.removeEventListener("abort", interrupt);
  }
}
