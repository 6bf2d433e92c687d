// Lists every command-line flag. Both the argument parser and --help are built from this table.
import { type ParseArgsConfig, parseArgs } from "node:util";
import { UsageError } from "../turn/index.ts";

// A flag with no `value` is a switch. A value called COUNT must be a whole number.
export type Flag = {
  name: string;
  value?: string;
  variable?: string;
  fallback?: string;
  short?: string;
  help: string;
};

export type Given = Record<string, (string | boolean)[] | undefined>;

// TASK is not a flag. Its row describes the positional arguments, as in: tagloop "Fix the tests".
export const TASK = "TASK";

// biome-ignore format: the table has one row a line.
export const FLAGS: Flag[] = [
  { name: TASK, help: "start a conversation with this task; with piped input, run one turn and exit" },
  { name: "print", short: "p", value: "TASK", help: "run one task, print the answer and exit; -p - reads the task from stdin" },
  { name: "base-url", value: "URL", variable: "OPENAI_BASE_URL", fallback: "https://api.openai.com/v1", help: "the URL of the LLM's API" },
  { name: "api-key", value: "KEY", variable: "OPENAI_API_KEY", help: "the API key; a local server usually needs none" },
  { name: "model", value: "NAME", variable: "OPENAI_MODEL", help: "the name of the model to use; required" },
  { name: "max-tokens", value: "COUNT", variable: "TAGLOOP_MAX_TOKENS", help: "the maximum number of tokens in one reply" },
  { name: "temperature", value: "NUMBER", variable: "TAGLOOP_TEMPERATURE", help: "the sampling temperature; higher means more random replies" },
  { name: "effort", value: "LEVEL", variable: "TAGLOOP_EFFORT", help: "the reasoning effort, such as low or high" },
  { name: "body", value: "JSON", variable: "TAGLOOP_BODY", help: "extra JSON fields to add to each API request" },
  { name: "max-steps", value: "COUNT", variable: "TAGLOOP_MAX_STEPS", fallback: "50", help: "the maximum number of model replies in one turn" },
  { name: "cwd", value: "DIR", fallback: ".", help: "the workspace: the folder that the agent works in" },
  { name: "yes", help: "approve ordinary writes, commands and web requests; risky ones still need approval" },
  { name: "allow", value: "X", help: "approve one exact command or host:port; may be repeated" },
  { name: "allow-prefix", value: "WORDS", help: "approve ordinary commands that start with these words; may be repeated" },
  { name: "read-only", help: "plan mode: refuse every write and command, even approved ones" },
  { name: "sandbox", variable: "TAGLOOP_SANDBOX", help: "run the agent's shell commands in a bubblewrap sandbox" },
  { name: "sandbox-network", help: "allow network access inside the sandbox" },
  { name: "writable", value: "PATH", help: "let sandboxed commands write to this path too; may be repeated" },
  { name: "readable", value: "PATH", help: "let sandboxed commands read this normally hidden path; may be repeated" },
  { name: "context-window", value: "COUNT", variable: "TAGLOOP_CONTEXT_WINDOW", fallback: "128000", help: "the size of the model's context window, in tokens" },
  { name: "continue", help: "resume the latest session in this workspace" },
  { name: "resume", value: "ID", help: "resume the session that has this id" },
  { name: "verify", value: "COMMAND", variable: "TAGLOOP_VERIFY", help: "a command, such as \"npm test\", that must pass before an answer is accepted" },
  { name: "protect", value: "PATH", help: "a file, folder or glob that the agent must not change; may be repeated" },
  { name: "json", help: "with -p, print a JSON report instead of the plain answer" },
  { name: "show", value: "ID", help: "print a session as an HTML page; ID is a session id, a log's path, or last" },
  { name: "provider", value: "NAME", variable: "TAGLOOP_PROVIDER", help: "use a known provider's URL and key variable, such as anthropic or ollama" },
  { name: "api", value: "FORMAT", variable: "TAGLOOP_API", fallback: "openai", help: "the API format: openai or anthropic" },
  { name: "timeout", value: "COUNT", variable: "TAGLOOP_TIMEOUT", fallback: "240", help: "retry if the server sends nothing for this many seconds" },
  { name: "native", variable: "TAGLOOP_NATIVE", help: "use the API's function calling instead of action tags" },
  { name: "mcp", value: "FILE", help: "start the MCP servers in this JSON file and use their tools; may be repeated" },
  { name: "allow-tool", value: "NAME", help: "approve one MCP tool; SERVER__* approves all tools of that server; may be repeated" },
  { name: "subagents", help: "let the model delegate research to read-only subagents" },
  { name: "attempts", value: "COUNT", help: "with -p and --verify, try up to COUNT times, rolling back between attempts" },
  { name: "rewrite", help: "with -p and --verify, ask for a whole new function instead of an edit; helps small models" },
  { name: "memory", variable: "TAGLOOP_MEMORY", help: "let the model save notes, which later sessions in this workspace can read" },
  { name: "config", value: "FILE", help: "read settings from this file instead of .env" },
  { name: "trace", help: "show the new messages in each request, and the model's raw reply" },
  { name: "wire", help: "show each full HTTP request body, and the raw server-sent events" },
  { name: "version", help: "show the version" },
  { name: "help", short: "h", help: "show this help" },
];

// A program can ask for a whole group of flags by the group's name.
const GROUPS: Record<string, string[]> = {
  sandbox: ["sandbox", "sandbox-network", "writable", "readable"],
  daily: [TASK, "json", "provider", "api", "timeout", "version"],
  extras: ["native", "mcp", "allow-tool", "subagents", "attempts"],
};

// Each item of `wanted` is the name of a flag or group, or a row that adds or overrides a flag.
export function chooseFlags(wanted: (string | Partial<Flag>)[]): Flag[] {
  const choices = wanted.flatMap<string | Partial<Flag>>(
    (choice) => GROUPS[String(choice)] ?? choice,
  );
  return choices.map((choice) => {
    const own = typeof choice === "string" ? { name: choice } : choice;
    const { name, help, ...rest } = { ...FLAGS.find((flag) => flag.name === own.name), ...own };
    const row = `{ name: "${name}", value: "TEXT", help: "what it does" }`;
    if (!name || !help) throw new UsageError(`The kit has no flag ${name}. Define it as: ${row}`);
    return { name, help, ...rest };
  });
}

export function parseFlags(flags: Flag[], args: string[]): Given {
  const options: ParseArgsConfig["options"] = {};
  const allowPositionals = flags.some(({ name }) => name === TASK);
  for (const { name, value, short } of flags.filter(({ name }) => name !== TASK)) {
    options[name] = { type: value ? "string" : "boolean", multiple: true };
    if (short) options[name].short = short;
  }
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals });
    return { ...(values as Given), [TASK]: allowPositionals ? positionals : undefined };
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\nTo run a task, use -p "TASK". See --help.`);
  }
}

export function helpText(flags: Flag[]): string {
  const inTableOrder = flags.toSorted((a, b) => rowOf(a) - rowOf(b));
  return ["Without -p, this starts a conversation.", ...inTableOrder.map(helpLine)].join("\n");
}

function rowOf({ name }: Flag): number {
  return FLAGS.findIndex((flag) => flag.name === name);
}

function helpLine({ name, short, value = "", variable, fallback, help }: Flag): string {
  const long = name === TASK ? `"${TASK}"` : `--${name} ${value}`;
  const spelling = short ? `-${short}, ${long}` : long;
  const notes: string[] = [];
  if (variable) notes.push(variable);
  if (fallback) notes.push(`default ${fallback}`);
  const line = `  ${spelling.padEnd(24)}${help}`;
  return notes.length > 0 ? `${line} (${notes.join(", ")})` : line;
}
