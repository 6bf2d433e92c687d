// This file is for study. It uses only Node's own modules, and it skips many edge cases.
import readline from "node:readline";
import { parseArgs } from "node:util";

type Message = { role: "system" | "user" | "assistant"; content: string };

async function post(messages: Message[]): Promise<string> {
  const { OPENAI_BASE_URL, OPENAI_MODEL, OPENAI_API_KEY } = process.env;
  const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${OPENAI_API_KEY}` },
    body: JSON.stringify({ model: OPENAI_MODEL, stream: true, messages }),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

async function ask(system: string, conversation: Message[]): Promise<string> {
  const stream = await post([{ role: "system", content: system }, ...conversation]);
  let reply = "";
  for (const line of stream.split("\n")) {
    if (!line.startsWith("data: {")) continue; // Skip empty lines, and "data: [DONE]".
    const chunk = JSON.parse(line.slice("data: ".length));
    reply += chunk.choices[0]?.delta?.content ?? ""; // Some chunks contain no text.
  }
  return reply;
}

let history: Message[] = [];

async function respond(task: string): Promise<void> {
  history.push({ role: "user", content: task });
  const reply = await ask("You are a helpful assistant. Be brief.", history);
  history.push({ role: "assistant", content: reply });
  console.log(reply);
}

const flags = parseArgs({
  strict: false, // Accept any other flag too.
  options: {
    print: { type: "string", short: "p" },
  },
}).values;

const input = readline.createInterface({ input: process.stdin });
const inputLines = input[Symbol.asyncIterator]();

async function readLine(prompt: string): Promise<string | undefined> {
  if (process.stdin.isTTY) process.stderr.write(prompt);
  const line = await inputLines.next();
  return line.value; // This is undefined at the end of the input.
}

async function main(): Promise<void> {
  if (flags.print) return respond(String(flags.print));
  while (true) {
    const line = await readLine("> ");
    if (line === undefined || line === "/exit") return;
    if (line === "/reset") history = [];
    else if (line.trim() !== "") await respond(line);
  }
}

await main();
input.close();
