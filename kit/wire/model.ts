// What a model is to the rest of the program: messages in, and a reply out, piece by piece.

// `echo` is not sent as it is: `withServerQuirks` turns it into the fields that the server wants. With
// `sent`, that goes on the wire, and `content` is only for counting and reading.
export type Message = {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  echo?: Echo;
  sent?: NativeMessage;
};

// A system message's `tools` are sent as a field of the request.
export type NativeMessage = Pick<Message, "role" | "content"> & {
  tools?: object[];
  tool_calls?: object[];
  tool_call_id?: string;
};

// What came beside a reply's text, and which a server may want back with it.
export type Echo = Pick<Ending, "reasoning" | "calls" | "details" | "model">;

// These are counts of tokens. The input includes the cached ones.
export type Usage = { input: number; cached: number; output: number };

// What can be reported while a reply is on its way.
export type Piece =
  | { type: "text"; text: string } // The next few characters of the reply.
  | { type: "reasoning"; text: string }
  | { type: "alive" } // Some bytes have arrived, if only a keep-alive.
  | { type: "usage"; usage: Usage }
  | { type: "cut" } // The token limit ended the reply.
  | { type: "retry"; text: string } // The reply starts again, so the pieces so far are void.
  | { type: "notice"; text: string }; // This is for the person only.

export type OnPiece = (piece: Piece) => void;

// A tool call in the server's own format. `json` holds its arguments.
export type NativeCall = { name: string; json: string; id?: string; signature?: unknown };

// What is known about a reply, beside its text.
export type Ending = {
  cut: boolean;
  filledWindow?: boolean; // It was the window that cut it, and not the limit on a reply.
  strangeEnd?: string; // The server's reason for ending it, if we do not know that as normal.
  calls?: NativeCall[]; // Some servers lift calls out of the text, even when offered no tools.
  hadTools?: boolean; // The request offered tools, so the model was right to call one.
  lostCall?: boolean; // The server says that the model made a call, and has not passed it on.
  reasoning?: string;
  details?: object[]; // These are OpenRouter's signed pieces of reasoning.
  model?: string; // Only this model can check the signatures.
  usage?: Usage;
};

// `problem` is set by `tidy`, and says why nothing in the reply can be used.
export type Reply = Ending & { text: string; problem?: string; echo?: Echo };

// These are more fields for a request's body, such as max_tokens.
export type Options = Record<string, unknown>;

// A wrapper can pass `options` to use in this one request, in place of the endpoint's own.
export type Model = (
  messages: Message[],
  signal: AbortSignal,
  onPiece: OnPiece,
  options?: Options,
) => Promise<Reply>;

export type Endpoint = {
  url: (path: string) => URL;
  model: string;
  key: string;
  keySource: string; // Where the key was found, or where it should be put.
  api: "openai" | "anthropic";
  timeoutSeconds: number;
  windowTokens: number;
  showsWire?: boolean;
  options: Options;
};

// A passing fault is worth another try, and an overflow is worth a smaller request.
// A bad call is one that the model wrote in its own format, and that the server could not read.
export type Fault = "passing" | "overflow" | "bad call" | "lasting";

export class ModelError extends Error {
  kind: Fault;
  headline: string; // The message without its advice.
  body = ""; // All that the server said.
  waitMs?: number; // How long the server asked us to wait.
  isPerMinute = false; // We have met a limit that lifts within a minute.

  constructor(kind: Fault, headline: string, advice = "") {
    super(`${headline}\n${advice}`.trim());
    this.kind = kind;
    this.headline = headline;
  }
}
