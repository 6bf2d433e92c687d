// The worked answer to "Write it yourself": all five days in one file, with no kit.
// It is for study. It has none of the kit's hardening, and must not be used on work that matters.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { parseArgs } from "node:util";

// Day 1: Talk. A model remembers nothing, so each request carries the whole conversation.

type Message = { role: "system" | "user" | "assistant"; content: string };

const CHUNK = /^data: ?(\{.*)/gm; // It matches data: {"choices":[…]}, but not data: [DONE].

const { values: flags } = parseArgs({
  strict: false, // The demos pass flags that only the days know.
  options: {
    print: { type: "string", short: "p" },
    "max-steps": { type: "string", default: "100" },
    yes: { type: "boolean" },
    continue: { type: "boolean" },
    "context-window": { type: "string", default: "128000" },
    verify: { type: "string" },
    protect: { type: "string" },
  },
});

// Tasks and approvals share one reader, because two readers would each receive every line.
const input = readline.createInterface({ input: process.stdin, terminal: false });
const inputLines = input[Symbol.asyncIterator]();
let history: Message[] = [];

async function readLine(prompt: string): Promise<string | undefined> {
  if (process.stdin.isTTY) process.stderr.write(prompt);
  const line = await inputLines.next();
  return line.value;
}

async function ask(system: string, conversation: Message[]): Promise<string> {
  const { OPENAI_BASE_URL, OPENAI_MODEL, OPENAI_API_KEY } = process.env;
  const messages = [{ role: "system", content: system }, ...conversation];
  const response = await fetch(`${OPENAI_BASE_URL}/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json", authorization: `Bearer ${OPENAI_API_KEY}` },
    body: JSON.stringify({ model: OPENAI_MODEL, stream: true, messages }),
  });
  // This waits for the whole stream, because the network may cut a line in two.
  const stream = await response.text();
  if (!response.ok) throw new Error(stream);

  let reply = "";
  for (const [, chunk] of stream.matchAll(CHUNK)) {
    // Some chunks hold no text, such as the one that says why the reply ended.
    reply += JSON.parse(chunk).choices[0]?.delta?.content ?? "";
  }
  return reply;
}

// Day 2: Act. An agent is a loop: ask, parse, run, append the result.

type Args = Record<string, string>;
type Tool = { name: string; usage: string; run: (args: Args) => string | Promise<string> };
type Outcome = { status: "done"; answer: string } | { status: "unfinished"; reason: string };

const ACTION = /<action tool="(.*?)">(.*?)<\/action>/gs; // It matches <action tool="x">…</action>.
const FINAL = /<final>(.*)<\/final>/s; // It matches <final>Done.</final>.
const CHILD = /<(\w+)>\n?(.*?)<\/\1>/gs; // It matches <path>a.txt</path>.

const tools: Tool[] = [
  { name: "get_time", usage: "<timezone>Asia/Tokyo</timezone>", run: getTime },
  { name: "get_weather", usage: "<city>Paris</city>", run: getWeather },
  { name: "read_file", usage: "<path>PATH</path>", run: readFile },
  { name: "write_file", usage: "<path>PATH</path><content>TEXT</content>", run: writeFile },
  { name: "edit_file", usage: "<path>PATH</path><old>OLD</old><new>NEW</new>", run: editFile },
  { name: "bash", usage: "<command>COMMAND</command>", run: bash },
  { name: "todo", usage: "<items>- [x] done\n- [ ] open</items>", run: todo },
];

const usages = tools.map((tool) => `<action tool="${tool.name}">${tool.usage}</action>`);
const SYSTEM = `You are a coding agent. Write one or more actions and stop: the program runs them
and sends you observations. Values are raw text. When the work is done, answer in <final></final>.
${usages.join("\n")}`;

function getTime(args: Args): string {
  return new Date().toLocaleString("en-GB", { timeZone: args.timezone });
}

function getWeather(args: Args): string {
  if (!args.city) throw new Error("Give a <city>.");
  return `${args.city}: rainy (simulated, not real)`;
}

function readArgs(body: string): Args {
  if (body.startsWith("{")) return JSON.parse(body);
  const args: Args = {};
  for (const [, name, value] of body.matchAll(CHILD)) args[name] = value;
  return args;
}

// A failure becomes an observation too, so that the model can put it right.
async function runAction(name: string, body: string): Promise<string> {
  console.error(`* ${name}`);
  try {
    const tool = tools.find((tool) => tool.name === name);
    if (!tool) throw new Error(`No such tool. Use one of these:\n${usages.join("\n")}`);
    const text = await tool.run(readArgs(body));
    return `<observation tool="${name}">\n${text}\n</observation>`;
  } catch (error) {
    return `<observation tool="${name}" status="error">\n${error}\n</observation>`;
  }
}

async function respond(task: string): Promise<Outcome> {
  remember({ role: "user", content: task });
  protectedBefore = fingerprint();
  let rejections = 0;
  for (let step = 1; step <= Number(flags["max-steps"]); step++) {
    await compactIfNearlyFull(task);
    const reply = await ask(SYSTEM + describeProject(), history);
    remember({ role: "assistant", content: reply });

    const observations: string[] = [];
    for (const [, name, body] of reply.matchAll(ACTION)) {
      observations.push(await runAction(name, body));
    }
    if (observations.length > 0) {
      remember({ role: "user", content: observations.join("\n") });
      continue;
    }

    const answer = FINAL.exec(reply)?.[1] ?? reply;
    const complaint = gate();
    if (!complaint) return { status: "done", answer: answer.trim() };
    rejections += 1;
    if (rejections === MAX_REJECTIONS) return { status: "unfinished", reason: complaint };
    console.error(complaint);
    remember({ role: "user", content: complaint });
  }
  return { status: "unfinished", reason: `No answer in ${flags["max-steps"]} steps.` };
}

// Day 3: Work. Only code that stands between an action and its effect can prevent an accident.

const COMMAND_TIMEOUT_MS = 120_000;

async function askPermission(deed: string): Promise<void> {
  if (!process.stdin.isTTY) throw new Error(`Nobody is here to approve this: ${deed}`);
  const answer = await readLine(`${deed}\nAllow? `);
  if (answer !== "y" && answer !== "yes") throw new Error("The user said no.");
}

// A path outside the workspace needs approval even with --yes. Links can fool this test.
async function locate(name: string): Promise<string> {
  const file = path.resolve(name);
  const isInside = file.startsWith(process.cwd() + path.sep);
  if (!isInside) await askPermission(`Leave the workspace for ${file}`);
  return file;
}

async function readFile(args: Args): Promise<string> {
  return fs.readFileSync(await locate(args.path), "utf8");
}

async function writeFile(args: Args): Promise<string> {
  const file = await locate(args.path);
  if (!flags.yes) await askPermission(`Write ${args.path}:\n${args.content}`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, args.content);
  return `Wrote ${args.path}.`;
}

// This splits and joins, because replace() would give "$&" in the new text a special meaning.
async function editFile(args: Args): Promise<string> {
  if (!args.old || args.new === undefined) throw new Error("Give both <old> and <new>.");
  const text = await readFile(args);
  const pieces = text.split(args.old);
  const matches = pieces.length - 1;
  if (matches !== 1) throw new Error(`<old> must match once, and it matches ${matches} times.`);
  return writeFile({ path: args.path, content: pieces.join(args.new) });
}

function runCommand(command: string): { ok: boolean; text: string } {
  const options = { encoding: "utf8", timeout: COMMAND_TIMEOUT_MS } as const;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", command], options);
  return { ok: status === 0, text: `${stdout}${stderr}\nexit code ${status}` };
}

async function bash(args: Args): Promise<string> {
  if (!flags.yes) await askPermission(`Run ${args.command}`);
  return runCommand(args.command).text;
}

// Day 4: Remember. The log is complete, and the history is the bounded view that the model sees.

const BYTES_PER_TOKEN = 3;
const NEARLY_FULL = 0.8; // The rest of the window is room for the reply.
const KEPT_MESSAGES = 2; // The newest step is a reply and its observations.
const SUMMARISER = "Write a brief summary of this agent's work, so that it can go on from there.";
const SKILLS = ".agents/skills";
const DESCRIPTION = /^description: (.*)/m;
const SESSIONS = path.join(os.homedir(), ".tagloop", "sessions");

// The prefix keeps --continue away from other folders' logs, and from those that tagloop writes.
const folderHash = createHash("sha256").update(process.cwd()).digest("hex");
const logPrefix = `from-scratch-${folderHash.slice(0, 8)}-`;
let logFile = newLogFile();

function newLogFile(): string {
  fs.mkdirSync(SESSIONS, { recursive: true, mode: 0o700 });
  return path.join(SESSIONS, `${logPrefix}${Date.now()}.jsonl`);
}

// A summary is a message that also says how many of the newest messages stay after it.
type Entry = Message & { kept?: number };

function remember(entry: Entry): void {
  fs.appendFileSync(logFile, `${JSON.stringify(entry)}\n`);
  addToHistory(entry);
}

// A live run and a resumed one both build the history with this, so both are inside the window.
function addToHistory({ kept, ...message }: Entry): void {
  if (kept) history = [message, ...history.slice(-kept)];
  else history.push(message);
}

function resume(): void {
  const names = fs.readdirSync(SESSIONS).filter((name) => name.startsWith(logPrefix));
  const newest = names.sort().at(-1);
  if (!newest) return;
  logFile = path.join(SESSIONS, newest);
  const lines = fs.readFileSync(logFile, "utf8").trim().split("\n");
  for (const line of lines) addToHistory(JSON.parse(line));
  // A reply is logged before its actions run. If nothing follows it, we were killed among them.
  const last = history[history.length - 1];
  if (last.role === "assistant" && last.content.includes("<action")) {
    remember({ role: "user", content: "The result is uncertain. Check before you repeat that." });
  }
}

// The rules go in whole. A skill costs one line, until the model reads its file.
function describeProject(): string {
  let text = fs.existsSync("AGENTS.md") ? `\n${fs.readFileSync("AGENTS.md", "utf8")}` : "";
  for (const name of fs.existsSync(SKILLS) ? fs.readdirSync(SKILLS) : []) {
    const file = path.join(SKILLS, name, "SKILL.md");
    const description = fs.existsSync(file) && DESCRIPTION.exec(fs.readFileSync(file, "utf8"));
    if (description) text += `\nSkill: ${description[1]} Read ${file} when that fits the task.`;
  }
  return text;
}

async function compactIfNearlyFull(task: string): Promise<void> {
  const request = SYSTEM + describeProject() + JSON.stringify(history);
  const tokens = Buffer.byteLength(request) / BYTES_PER_TOKEN;
  const isNearlyFull = tokens > NEARLY_FULL * Number(flags["context-window"]);
  const older = history.slice(0, -KEPT_MESSAGES);
  if (!isNearlyFull || older.length === 0) return;

  const transcript = older.map(({ role, content }) => `${role}: ${content}`).join("\n");
  const summary = await ask(SUMMARISER, [{ role: "user", content: transcript }]);
  // The task is repeated word for word, because a summary might get it wrong.
  const content = `<summary>\n${summary}\n</summary>\n${task}`;
  remember({ role: "user", content, kept: KEPT_MESSAGES });
}

// Day 5: Finish. An answer is a claim, and a gate checks it.

const MAX_REJECTIONS = 3;
let openTodos: string[] = [];
let protectedBefore = "";

function todo(args: Args): string {
  openTodos = args.items.split("\n").filter((line) => line.startsWith("- [ ] "));
  return args.items;
}

function fingerprint(): string {
  const file = String(flags.protect ?? "");
  if (!fs.existsSync(file)) return "missing";
  return createHash("sha256").update(fs.readFileSync(file)).digest("hex");
}

// The gate returns its complaint, or nothing if it accepts the answer.
function gate(): string | undefined {
  if (openTodos.length > 0) return `Not finished: these todos are open.\n${openTodos.join("\n")}`;
  if (fingerprint() !== protectedBefore)
    return `Not finished: put ${flags.protect} back as it was.`;
  if (!flags.verify) return undefined;
  // What the model ran earlier proves nothing, so the program runs the command itself.
  const check = runCommand(String(flags.verify));
  if (check.ok) return undefined;
  return `Not finished: \`${flags.verify}\` fails. Find the cause and fix it.\n${check.text}`;
}

// The program starts down here, because it needs every constant above to have its value.

const EXIT_CODES = { done: 0, failed: 1, unfinished: 3 };

async function runTurn(task: string): Promise<number> {
  openTodos = []; // A list left over from another turn must not block this one.
  try {
    const outcome = await respond(task);
    if (outcome.status === "done") console.log(outcome.answer);
    else console.error(outcome.reason);
    return EXIT_CODES[outcome.status];
  } catch (error) {
    console.error(String(error));
    return EXIT_CODES.failed;
  }
}

async function converse(): Promise<void> {
  while (true) {
    const line = await readLine("> ");
    if (line === undefined || line === "/exit") return;
    if (line === "/reset") {
      history = [];
      logFile = newLogFile();
    } else if (line.trim() !== "") {
      await runTurn(line);
    }
  }
}

console.error("For study only: this agent has no hardening. Do not use it on work that matters.");
if (flags.continue) resume();
if (flags.print) process.exitCode = await runTurn(String(flags.print));
else await converse();
input.close();
