// A scripted model: a real HTTP endpoint on loopback, whose replies are written in advance.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { anthropicEvents, openaiEvents, type Said } from "./streams.ts";

export type Message = {
  role: string;
  content: string;
  tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
};
export type Request = {
  path: string;
  headers: IncomingHttpHeaders;
  raw: string;
  body: Record<string, unknown>;
  messages: Message[]; // with the system prompt first, in either wire format
};

// What the model says, an HTTP response of any other kind, or a handler that does as it likes.
export type Reply =
  | string
  | (Said & { ending?: "cut" | "reset" | "hang" })
  | { status: number; body: unknown; headers?: Record<string, string> }
  | { handle: (response: ServerResponse) => unknown };

// A list's last reply repeats.
export type Script = Reply[] | ((request: Request, index: number) => Reply | Promise<Reply>);
export type Options = { port?: number; chunkChars?: number; delayMs?: number };
export type Endpoint = Awaited<ReturnType<typeof serve>>;

export async function serve(script: Script, options: Options = {}) {
  const requests: Request[] = [];
  const server = createServer(async (incoming, response) => {
    try {
      const raw = await text(incoming);
      const body = JSON.parse(raw || "{}");
      const system = body.system ? [{ role: "system", content: body.system }] : [];
      const messages = [...system, ...(body.messages ?? [])];
      const request = { path: incoming.url ?? "", headers: incoming.headers, raw, body, messages };
      const index = requests.push(request) - 1;
      const reply = Array.isArray(script)
        ? script[Math.min(index, script.length - 1)]
        : await script(request, index);
      await send(reply, request, response, options);
    } catch (error) {
      if (!response.headersSent) response.writeHead(400);
      response.end(`The scripted model failed: ${(error as Error).message}`);
    }
  });
  await once(server.listen(options.port ?? 0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () => server.close().closeAllConnections();
  return { host, url: `http://${host}/v1`, requests, close };
}

async function send(reply: Reply, request: Request, response: ServerResponse, options: Options) {
  if (typeof reply === "object" && "handle" in reply) return reply.handle(response);
  if (typeof reply === "object" && "status" in reply) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    return response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  }
  const said = typeof reply === "string" ? { text: reply, ending: undefined } : reply;
  const format = request.path.endsWith("/messages") ? anthropicEvents : openaiEvents;
  const { body, end } = format(said, options.chunkChars);
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of body) {
    response.write(event);
    if (options.delayMs) await sleep(options.delayMs);
  }
  if (said.ending === "reset") response.write(":\n", () => response.destroy());
  else if (said.ending !== "hang") response.end(said.ending === "cut" ? "" : end);
}
