// This file is for study. It uses only Node's own modules, and it skips many edge cases.
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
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

function remember(message: Entry): void {
  fs.appendFileSync(logFile, `${JSON.stringify(message)}\n`);
  addToHistory(message);
}

function systemPrompt(): string {
  const usages = Object.entries(tools).map(([name, tool]) => {
    return `<action tool="${name}">${tool.example}</action>`;
  });
  return `You are an agent. To use a tool, write one or more of these actions and then stop.
${usages.join("\n")}
The program runs them and sends you observations. When you are done, answer in <final></final>.
${describeProject()}`;
}

async function respond(task: string): Promise<void> {
  remember({ role: "user", content: task });
  for (let step = 1; step <= Number(flags["max-steps"]); step++) {
    await compactIfNearlyFull(task);
    const reply = await ask(systemPrompt(), history);
    remember({ role: "assistant", content: reply });
    const observations = await runActions(reply);
    if (observations.length > 0) {
      remember({ role: "user", content: observations.join("\n") });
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
    continue: { type: "boolean" },
    "context-window": { type: "string", default: "128000" },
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

const SESSIONS = path.join(os.homedir(), ".tagloop", "sessions");
const LOG_PREFIX = `from-scratch-${hash("sha256", process.cwd()).slice(0, 8)}-`;
let logFile = newLogFile();

function newLogFile(): string {
  fs.mkdirSync(SESSIONS, { recursive: true, mode: 0o700 }); // Only you can read this folder.
  return path.join(SESSIONS, `${LOG_PREFIX}${Date.now()}.jsonl`);
}

function startNewSession(): void {
  history = [];
  logFile = newLogFile();
}

function resume(): void {
  const names = fs.readdirSync(SESSIONS).filter((name) => name.startsWith(LOG_PREFIX));
  const newest = names.sort().at(-1);
  if (!newest) return;
  logFile = path.join(SESSIONS, newest);
  const lines = fs.readFileSync(logFile, "utf8").trim().split("\n");
  for (const line of lines) addToHistory(JSON.parse(line));
  const last = history[history.length - 1];
  if (last.role === "assistant" && last.content.includes("<action")) {
    remember({ role: "user", content: "The result is uncertain. Check before you repeat that." });
  }
}

type Entry = Message & { kept?: number }; // Only a summary has `kept`.

function addToHistory({ role, content, kept }: Entry): void {
  if (kept) history = [{ role, content }, ...history.slice(-kept)];
  else history.push({ role, content });
}

const KEPT_MESSAGES = 2; // These are the newest reply and its observations.
const SUMMARISER = "Write a brief summary of this agent's work, so that it can go on from there.";

async function compactIfNearlyFull(task: string): Promise<void> {
  const tokens = Buffer.byteLength(systemPrompt() + JSON.stringify(history)) / 3;
  const isNearlyFull = tokens > 0.8 * Number(flags["context-window"]);
  const older = history.slice(0, -KEPT_MESSAGES);
  if (!isNearlyFull || older.length === 0) return;
  const transcript = older.map(({ role, content }) => `${role}: ${content}`).join("\n");
  const summary = await ask(SUMMARISER, [{ role: "user", content: transcript }]);
  const content = `<summary>\n${summary}\n</summary>\n${task}`;
  remember({ role: "user", content, kept: KEPT_MESSAGES });
}

function describeProject(): string {
  let text = fs.existsSync("AGENTS.md") ? fs.readFileSync("AGENTS.md", "utf8") : "";
  const skills = fs.existsSync(".agents/skills") ? fs.readdirSync(".agents/skills") : [];
  for (const name of skills) {
    const file = `.agents/skills/${name}/SKILL.md`;
    if (!fs.existsSync(file)) continue;
    const description = /^description: (.*)/m.exec(fs.readFileSync(file, "utf8"));
    if (description) text += `\nSkill: ${description[1]}. Read ${file} when that fits the task.`;
  }
  return text;
}

async function main(): Promise<void> {
  console.error("This agent is for study. Do not use it on work that matters.");
  if (flags.continue) resume();
  if (flags.print) return respond(String(flags.print));
  while (true) {
    const line = await readLine("> ");
    if (line === undefined || line === "/exit") return;
    if (line === "/reset") startNewSession();
    else if (line.trim() !== "") await respond(line);
  }
}

await main();
input.close();
