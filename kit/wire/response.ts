// Reads the JSON objects that a response streams, and throws if any of it is an error.
import { text } from "node:stream/consumers";
import { explainRefusal } from "./explain.ts";
import { showOnWire } from "./mask.ts";
import { type Endpoint, ModelError, type OnPiece } from "./model.ts";
import { explainBreak } from "./network.ts";
import { readEvents } from "./sse.ts";

export const DONE = "[DONE]";

const MAX_EVENT_BYTES = 16_000_000; // Without this, a line that never ends would fill the memory.

export async function* readObjects<Shape>(
  response: Response,
  endpoint: Endpoint,
  onPiece: OnPiece,
): AsyncGenerator<Shape | typeof DONE> {
  let eventBytes = 0;
  async function* watchedBody(): AsyncGenerator<Uint8Array> {
    for await (const chunk of response.body ?? []) {
      onPiece({ type: "alive" });
      eventBytes += chunk.length;
      if (eventBytes > MAX_EVENT_BYTES) {
        throw new ModelError("lasting", "The response never ends.", "Check --base-url.");
      }
      yield chunk;
    }
  }

  try {
    if (!response.ok) throw explainRefusal(endpoint, response, await text(watchedBody()));
    for await (const data of readEvents(watchedBody())) {
      if (data === "") continue;
      showOnWire(endpoint, `data: ${data}`, onPiece);
      if (data === DONE) {
        yield DONE;
        return;
      }
      if (!data.startsWith("{")) throw explainRefusal(endpoint, response, data);
      const object = JSON.parse(data);
      // The 200 is sent before the model starts, so any object may still be an error.
      const isError = object.error || object.object === "error" || object.x_groq?.error;
      if (isError) throw explainRefusal(endpoint, response, data);
      eventBytes = 0;
      yield object;
    }
  } catch (error) {
    if (error instanceof ModelError) throw error;
    throw explainBreak(endpoint, error as Error);
  }
}
