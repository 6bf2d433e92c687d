// Reads the JSON events of a streamed HTTP response, and throws if the server reports an error.
import { text } from "node:stream/consumers";
import { explainRefusal } from "./explain.ts";
import { showOnWire } from "./mask.ts";
import { type Endpoint, ModelError, type OnPiece } from "./model.ts";
import { explainBreak } from "./network.ts";
import { readEvents } from "./sse.ts";

export type MayBeError = { error?: unknown; object?: string; x_groq?: { error?: unknown } };

const DONE = "[DONE]";
const MAX_EVENT_BYTES = 16_000_000; // Without this, a line that never ends would fill the memory.

export function openResponse(response: Response, endpoint: Endpoint, onPiece: OnPiece) {
  let eventBytes = 0;
  let isDone = false;

  async function* watchedBody(): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of response.body ?? []) {
        onPiece({ type: "alive" });
        eventBytes += chunk.length;
        if (eventBytes > MAX_EVENT_BYTES) break;
        yield chunk;
      }
    } catch (error) {
      throw explainBreak(endpoint, error as Error);
    }
    if (eventBytes <= MAX_EVENT_BYTES) return;
    throw new ModelError("lasting", "The response is huge and never ends.", "Check --base-url.");
  }

  const refusal = async () => explainRefusal(endpoint, response, await text(watchedBody()));

  // Yields the JSON texts that arrived in each network chunk, and stops at [DONE].
  async function* batches(): AsyncGenerator<string[]> {
    if (!response.ok) throw await refusal();
    for await (const events of readEvents(watchedBody())) {
      eventBytes = 0;
      for (const data of events) showOnWire(endpoint, `data: ${data}`, onPiece);
      isDone = events.includes(DONE);
      const texts = (isDone ? events.slice(0, events.indexOf(DONE)) : events).filter(Boolean);
      const notJson = texts.find((data) => !data.startsWith("{"));
      if (notJson) throw explainRefusal(endpoint, response, notJson);
      yield texts;
      if (isDone) return;
    }
  }

  // The server sends status 200 before the model starts, so a later event can still be an error.
  function expectNoError(object: MayBeError): void {
    const isError = object.error || object.object === "error" || object.x_groq?.error;
    if (isError) throw explainRefusal(endpoint, response, JSON.stringify(object));
  }

  return { refusal, batches, expectNoError, isDone: () => isDone };
}

// Reads a response that has an error status, and returns the `ModelError` to throw.
export function readRefusal(response: Response, endpoint: Endpoint, onPiece: OnPiece) {
  return openResponse(response, endpoint, onPiece).refusal();
}
