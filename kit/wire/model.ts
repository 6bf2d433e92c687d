// Defines the types for calling an LLM: a `Model` takes messages, and streams back a `Reply`.

// `withServerQuirks` turns `echo` into the fields that this server needs. If `sent` is set, the
// server receives `sent`, and `content` is only used to count tokens and to show the message.
export type Message = {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  echo?: Echo;
  sent?: NativeMessage;
  images?: Image[];
  parts?: object[]; // If this is set, the server receives it as the message's `content`.
  reasoning_details?: object[];
};

// The bytes are stored under `hash`. `type` is a MIME type, such as "image/png".
export type Image = { hash: string; type: string; width: number; height: number };

// A message for function calling (--native). `tools` is sent as a top-level field of the request.
export type NativeMessage = Pick<Message, "role" | "content"> & {
  tools?: object[];
  tool_calls?: { extra_content?: unknown }[];
  tool_call_id?: string;
};

// The parts of a reply, such as its reasoning, that some servers need back in the next request.
export type Echo = Pick<Ending, "reasoning" | "reasoningField" | "calls" | "details" | "model">;

// These are token counts. `input` includes the `cached` tokens, which came from the prompt cache.
export type Usage = { input: number; cached: number; output: number };

// A piece is one event that is reported while a reply is streaming.
export type Piece =
  | { type: "text"; text: string } // The next few characters of the reply.
  | { type: "reasoning"; text: string }
  | { type: "alive" } // Some bytes have arrived, perhaps only a keep-alive.
  | { type: "usage"; usage: Usage }
  | { type: "cut" } // The token limit ended the reply.
  | { type: "retry"; text: string } // The reply starts again: discard the earlier pieces.
  | { type: "notice"; text: string }; // Only the user sees this text.

export type OnPiece = (piece: Piece) => void;

// A tool call in the provider's function-calling format. `json` contains its arguments.
export type NativeCall = { name: string; json: string; id?: string; signature?: unknown };

// Everything that is known about a reply, except its text.
export type Ending = {
  cut: boolean;
  filledWindow?: boolean; // The reply was cut by the context window, not by max_tokens.
  strangeEnd?: string; // This is the server's finish reason, if we do not recognise it.
  calls?: NativeCall[]; // Some servers parse calls out of the text, even with no `tools` sent.
  hadTools?: boolean; // The request was made with --native, so function calls are expected.
  lostCall?: boolean; // The server reported a function call, which may be missing from `calls`.
  reasoning?: string;
  reasoningField?: string; // The reasoning arrived in this field. Ollama reads only its own field.
  details?: object[]; // These are OpenRouter's signed pieces of reasoning.
  model?: string; // This model wrote the reply. No other model accepts its signatures.
  usage?: Usage;
};

// `problem` is set by `tidy`, and says why nothing in the reply can be used.
// `ticked` is a fully ticked todo list that the model sent together with its answer.
export type Reply = Ending & { text: string; problem?: string; echo?: Echo; ticked?: string };

// These are more fields for a request's body, such as max_tokens.
export type Options = Record<string, unknown>;

// A wrapper can pass `options` to replace `endpoint.options` for this one request.
export type Model = (
  messages: Message[],
  signal: AbortSignal,
  onPiece: OnPiece,
  options?: Options,
) => Promise<Reply>;

export type Endpoint = {
  url: (path: string) => URL;
  model: string;
  chosenModel?: string; // The user chose `options` for this model. A subagent only inherits them.
  key: string;
  keySource: string; // Where the key was found, or where it should be put.
  api: "openai" | "anthropic";
  timeoutSeconds: number;
  windowTokens: number;
  showsWire?: boolean;
  options: Options;
};

// A "passing" fault is temporary, so we retry. A "lasting" one is permanent. An "overflow" needs a
// smaller request. A "bad call" is a function call by the model that the server could not parse.
export type Fault = "passing" | "overflow" | "bad call" | "lasting";

export class ModelError extends Error {
  kind: Fault;
  headline: string; // The message without its advice.
  status?: number; // The HTTP status of the server's response.
  body = ""; // The whole body of the server's response.
  waitMs?: number; // How long the server asked us to wait.
  isPerMinute = false; // The error is a per-minute rate limit.

  constructor(kind: Fault, headline: string, advice = "") {
    super(`${headline}\n${advice}`.trim());
    this.kind = kind;
    this.headline = headline;
  }
}
