// Reads the messages out of a recorded request, and the reply out of a recorded response.
import { collectCalls } from "../../../kit/wire/native-calls.ts";
import type { Message } from "../data.ts";

type Part = { text?: string; image_url?: { url: string } };
type Sent = { role: string; content: string | Part[] };

const pretty = (value: unknown) => JSON.stringify(value, null, 2);

export function readRequest(body: string): { messages: Message[]; tools?: string } {
  const request: { messages: Sent[]; tools?: object[] } = JSON.parse(body);
  const messages = request.messages.map(({ role, content, ...others }) => {
    const hasOthers = Object.keys(others).length > 0;
    return { role, ...readContent(content), extra: hasOthers ? pretty(others) : undefined };
  });
  return { messages, tools: request.tools && pretty(request.tools) };
}

// A message with an image has a list of parts as its content.
function readContent(content: Sent["content"]): Pick<Message, "content" | "pictures"> {
  if (typeof content === "string") return { content };
  const pictures = content.flatMap((part) => part.image_url?.url ?? []);
  return { content: content.map((part) => part.text ?? "").join(""), pictures };
}

// The response is a stream of lines such as: data: {"choices":[{"delta":{"content":"Hel"}}]}
export function readReply(body: string): string {
  const calls = collectCalls();
  let text = "";
  for (const [, json] of body.matchAll(/^data: (\{.*)/gm)) {
    const delta = JSON.parse(json).choices[0]?.delta ?? {};
    text += delta.content ?? "";
    for (const { index, id, function: fragment } of delta.tool_calls ?? []) {
      calls.add({ index, id, name: fragment.name, json: fragment.arguments });
    }
  }
  const toolCalls = calls.list()?.map(({ id, name, json }) => {
    return { id, type: "function", function: { name, arguments: json } };
  });
  return toolCalls ? `${text}\n${pretty({ tool_calls: toolCalls })}`.trim() : text;
}
