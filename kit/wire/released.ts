// Kept only so that copies of the released days still run. Today's days call none of this.
import type { Ending, Endpoint, OnPiece } from "./model.ts";
import { type Chunk, watchStream } from "./openai.ts";

export { withTimeout } from "./timeout.ts";

export function readStream(response: Response, endpoint: Endpoint, onPiece: OnPiece) {
  const ending: Ending = { cut: false };
  const { batches, check } = watchStream(response, ending, endpoint, onPiece);
  async function* readChunks(): AsyncGenerator<Chunk> {
    for await (const texts of batches()) {
      for (const text of texts) {
        const chunk = check(JSON.parse(text));
        if (chunk.choices[0].delta.content) yield chunk;
      }
    }
  }
  return { chunks: readChunks(), ending };
}
