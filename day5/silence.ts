// Gives up on a request when the server has sent nothing, not even a keep-alive, for too long.

const MAX_TIMER_MS = 2 ** 31 - 1;

export function watchSilence(seconds: number, turn: AbortSignal) {
  const stop = new AbortController();
  const interrupt = () => stop.abort(turn.reason);
  const expire = () =>
    stop.abort(new Error(`The endpoint was silent for ${seconds} s (--timeout).`));
  const timer = setTimeout(expire, Math.min(seconds * 1000, MAX_TIMER_MS));
  if (turn.aborted) interrupt();
  turn.addEventListener("abort", interrupt);
  return {
    signal: stop.signal,
    async *listen(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
      for await (const chunk of chunks) {
        timer.refresh();
        yield chunk;
      }
    },
    end(): void {
      clearTimeout(timer);
      turn.removeEventListener("abort", interrupt);
    },
  };
}
