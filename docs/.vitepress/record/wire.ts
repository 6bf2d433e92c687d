// Reads the messages out of a recorded request, and the reply out of a recorded response.
import { collectCalls } from "../../../kit/wire/native-calls.ts";
import type { Message } from "../data.ts";

const pretty = (value: unknown) => JSON.stringify(value, null, 2);

export function readRequest(body: string): { messages: Message[]; tools?: string } {
  const request: { messages: Message[]; tools?: object[] } = JSON.parse(body);
  const messages = request.messages.map(({ role, content, ...others }) => {
    const hasOthers = Object.keys(others).length > 0;
    return { role, content, extra: hasOthers ? pretty(others) : undefined };
  });
  return { messages, tools: request.tools && pretty(request.tools) };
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
