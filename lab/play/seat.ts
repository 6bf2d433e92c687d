// The model's seat: shows each request as a model would get it, and reads the reply that is typed.
import { createInterface } from "node:readline";
import { styleText } from "node:util";
import { refuse } from "../harness/course.ts";
import type { Message, Request } from "../harness/scripted.ts";

export const SEND = ".";

export function say(text: string): void {
  console.log(styleText("yellow", text));
}

export function takeSeat() {
  const input = createInterface({ input: process.stdin, output: process.stdout, prompt: "" });
  const lines = input[Symbol.asyncIterator]();
  input.on("SIGINT", () => process.exit(130));
  let seen: Message[] = [];

  // Gives undefined at the end of the input.
  async function readLine(): Promise<string | undefined> {
    return (await lines.next()).value;
  }

  function showRequest({ messages, body }: Request): void {
    const firstNew = messages.findIndex(({ content }, i) => content !== seen[i]?.content);
    const old = firstNew < 0 ? messages.length : firstNew;
    const count = messages.length === 1 ? "1 message" : `${messages.length} messages`;
    say(`\nA request with ${count}${old ? `, the first ${old} as above` : ""}:`);
    if (body.tools && old === 0) showPart("tools", JSON.stringify(body.tools));
    for (const { role, content, ...otherFields } of messages.slice(old)) {
      const others = Object.keys(otherFields).length > 0 ? `\n${JSON.stringify(otherFields)}` : "";
      showPart(role, content + others);
    }
  }

  // Subagents ask at the same time, and there is only one keyboard.
  let previous: Promise<unknown> = Promise.resolve();
  function answer(request: Request): Promise<string> {
    const reply = previous.then(() => readReply(request));
    previous = reply;
    return reply;
  }

  async function readReply(request: Request): Promise<string> {
    showRequest(request);
    say(`Your reply (end with "${SEND}"):`);
    const reply: string[] = [];
    for (let line = await readLine(); line !== SEND; line = await readLine()) {
      reply.push(line ?? refuse("The input ended before the turn did."));
    }
    seen = [...request.messages, { role: "assistant", content: reply.join("\n") }];
    return reply.join("\n");
  }

  return { answer, readLine };
}

function showPart(heading: string, text: string): void {
  console.log(`${styleText("bold", `[${heading}]`)}\n${styleText("cyan", text)}`);
}
