// What a model is to the rest of the program: messages in, a stream of pieces out.

export type Message = { role: "system" | "user" | "assistant"; content: string };

export type Usage = { input: number; cached: number; output: number }; // input includes cached

export type Piece =
  | { type: "text"; text: string } // the next few characters of the reply
  | { type: "reasoning"; text: string } // shown, but never sent back
  | { type: "usage"; usage: Usage } // the server's own count of tokens
  | { type: "retry"; text: string } // forget the pieces so far: the reply starts again
  | { type: "cut" }; // the token limit ended the reply

export type Model = (messages: Message[], signal: AbortSignal) => AsyncIterable<Piece>;

export class ModelError extends Error {
  body = ""; // all that the server said
  response?: Response; // none if the connection failed
  overflow = false; // the request was too large for the window
}
