// Keeps learners' copies of earlier releases working. The current days use nothing in this file.
import type { Ending, Endpoint, Model, OnPiece } from "./model.ts";
import { type Chunk, watchStream } from "./openai.ts";
import { withServerQuirks } from "./quirks.ts";

export { withTimeout } from "./timeout.ts";

// Earlier releases read `endpoint.options`, so this puts the options there during each request.
export function withQuirks(model: Model, endpoint: Endpoint): Model {
  const lendingOptions: Model = async (messages, signal, onPiece, options = {}) => {
    const own = endpoint.options;
    endpoint.options = options;
    try {
      return await model(messages, signal, onPiece, options);
    } finally {
      endpoint.options = own;
    }
  };
  return withServerQuirks(lendingOptions, endpoint);
}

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
