// Posts a request, and yields the JSON that streams back.
import { explain } from "./explain.ts";
import { ModelError } from "./model.ts";
import { watchSilence } from "./silence.ts";
import { readEvents } from "./sse.ts";

export type Endpoint = {
  url: URL;
  model: string;
  key: string;
  keySource: string;
  api: string;
  timeoutSeconds: number;
  maxTokens?: number;
  temperature?: number;
};

export async function* post<Chunk>(
  endpoint: Endpoint,
  request: { path: string; headers?: Record<string, string>; body: object },
  signal: AbortSignal,
): AsyncGenerator<Chunk | "[DONE]"> {
  const url = new URL(endpoint.url);
  url.pathname = url.pathname.replace(/\/*$/, request.path);
  const silence = watchSilence(endpoint.timeoutSeconds, signal);
  let response: Response | undefined;
  try {
    response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...request.headers },
      body: JSON.stringify(request.body),
      redirect: "manual", // following one could hand the key to another host
      signal: silence.signal,
    });
    if (!response.ok || !response.body) throw explain(endpoint, response, await response.text());
    for await (const data of readEvents(silence.listen(response.body))) {
      if (data === "") continue;
      const chunk = data.startsWith("{") ? JSON.parse(data) : data;
      // The 200 is sent before the model starts, so any chunk may still be an error.
      const failed = chunk.error || chunk.object === "error" || chunk.x_groq?.error;
      if (failed || (chunk === data && data !== "[DONE]")) throw explain(endpoint, response, data);
      yield chunk;
    }
  } catch (error) {
    if (error instanceof ModelError) throw error;
    if (silence.signal.aborted) throw new ModelError(silence.signal.reason.message);
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
    const why = cause?.code ?? cause?.message ?? message;
    if (response) throw new ModelError(`The stream from ${url.host} broke off (${why}).`);
    throw new ModelError(`Could not reach ${url.host} (${why}). Check --base-url.`);
  } finally {
    silence.end();
  }
}
