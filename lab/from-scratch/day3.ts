// This file is for study. It uses only Node's own modules, and it skips many edge cases.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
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

function systemPrompt(): string {
  const usages = Object.entries(tools).map(([name, tool]) => {
    return `<action tool="${name}">${tool.example}</action>`;
  });
  return `You are an agent. To use a tool, write one or more of these actions and then stop.
${usages.join("\n")}
The program runs them and sends you observations. When you are done, answer in <final></final>.`;
}

async function respond(task: string): Promise<void> {
  history.push({ role: "user", content: task });
  for (let step = 1; step <= Number(flags["max-steps"]); step++) {
    const reply = await ask(systemPrompt(), history);
    history.push({ role: "assistant", content: reply });
    const observations = await runActions(reply);
    if (observations.length > 0) {
      history.push({ role: "user", content: observations.join("\n") });
      continue;
    }
    return showAnswer(reply);
  }
  giveUp(`No answer in ${flags["max-steps"]} steps.`);
}

const flags = parseArgs({
  strict: false, // Accept any other flag too.
  options: {
    print: { type: "string", short: "p" },
    "max-steps": { type: "string", default: "50" },
    yes: { type: "boolean" },
  },
}).values;

const input = readline.createInterface({ input: process.stdin });
const inputLines = input[Symbol.asyncIterator]();

async function readLine(prompt: string): Promise<string | undefined> {
  if (process.stdin.isTTY) process.stderr.write(prompt);
  const line = await inputLines.next();
  return line.value; // This is undefined at the end of the input.
}

type Args = Record<string, string>;
type Tool = { example: string; run: (args: Args) => Promise<string> };

const tools: Record<string, Tool> = {};

tools.get_time = {
  example: '{"timezone":"Asia/Tokyo"}',
  async run(args) {
    return new Date().toLocaleString("en-GB", { timeZone: args.timezone });
  },
};

tools.get_weather = {
  example: '{"city":"Paris"}',
  async run(args) {
    if (!args.city) throw new Error('The argument "city" is missing.');
    return `${args.city}: rainy (simulated, not real)`;
  },
};

const ACTION = /<action tool="(.*?)">(.*?)<\/action>/gs;

function readArgs(body: string): Args {
  if (body.trim().startsWith("{")) return JSON.parse(body);
  const args: Args = {};
  for (const [, name, value] of body.matchAll(CHILD)) args[name] = value;
  return args;
}

async function runActions(reply: string): Promise<string[]> {
  const observations: string[] = [];
  for (const [, name, body] of reply.matchAll(ACTION)) {
    console.error(`* ${name}`);
    try {
      if (!tools[name]) throw new Error("There is no such tool.");
      const result = await tools[name].run(readArgs(body));
      observations.push(`<observation tool="${name}">\n${result}\n</observation>`);
    } catch (error) {
      observations.push(`<observation tool="${name}" status="error">\n${error}\n</observation>`);
    }
  }
  return observations;
}

const FINAL = /<final>(.*)<\/final>/s;

function showAnswer(reply: string): void {
  const match = FINAL.exec(reply);
  console.log(match ? match[1] : reply); // A reply with no tags is the answer as it is.
}

function giveUp(reason: string): void {
  console.error(reason);
  process.exitCode = 3;
}

const CHILD = /<(\w+)>\n?(.*?)<\/\1>/gs; // This matches <path>a.txt</path>.

tools.read_file = {
  example: "<path>PATH</path>",
  async run(args) {
    await askIfOutside(args.path);
    return fs.readFileSync(args.path, "utf8");
  },
};

tools.write_file = {
  example: "<path>PATH</path><content>TEXT</content>",
  async run(args) {
    await askIfOutside(args.path);
    if (!flags.yes) await askPermission(`Write ${args.path}:\n${args.content}`);
    fs.mkdirSync(path.dirname(args.path), { recursive: true });
    fs.writeFileSync(args.path, args.content);
    return `Wrote ${args.path}.`;
  },
};

tools.edit_file = {
  example: "<path>PATH</path><old>OLD</old><new>NEW</new>",
  async run(args) {
    if (!args.old || args.new === undefined) throw new Error("Give both <old> and <new>.");
    const text = await tools.read_file.run(args);
    const pieces = text.split(args.old); // One match splits the text into two pieces.
    const matches = pieces.length - 1;
    if (matches !== 1) throw new Error(`<old> must match once, but it matches ${matches} times.`);
    return tools.write_file.run({ path: args.path, content: pieces.join(args.new) });
  },
};

function runShell(command: string): { ok: boolean; text: string } {
  const result = spawnSync("bash", ["-c", command], { encoding: "utf8", timeout: 120_000 });
  const text = `${result.stdout}${result.stderr}\nexit code ${result.status}`;
  return { ok: result.status === 0, text };
}

tools.bash = {
  example: "<command>COMMAND</command>",
  async run(args) {
    if (!flags.yes) await askPermission(`Run ${args.command}`);
    return runShell(args.command).text;
  },
};

async function askPermission(description: string): Promise<void> {
  if (!process.stdin.isTTY) throw new Error(`Nobody is here to approve this: ${description}`);
  const answer = await readLine(`${description}\nAllow? (y/n) `);
  if (answer !== "y" && answer !== "yes") throw new Error("The user said no.");
}

async function askIfOutside(file: string): Promise<void> {
  const isInside = path.resolve(file).startsWith(process.cwd() + path.sep);
  if (!isInside) await askPermission(`Use ${file}, which is outside the workspace`);
}

async function main(): Promise<void> {
  console.error("This agent is for study. Do not use it on work that matters.");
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
