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
  { name: TASK, help: "open a conversation with it, or run one turn on what is piped in" },
  { name: "print", short: "p", value: "TASK", help: "run one turn and print its answer; - reads the task from stdin" },
  { name: "base-url", value: "URL", variable: "OPENAI_BASE_URL", fallback: "https://api.openai.com/v1", help: "the endpoint" },
  { name: "api-key", value: "KEY", variable: "OPENAI_API_KEY", help: "its key; local servers need none" },
  { name: "model", value: "NAME", variable: "OPENAI_MODEL", help: "the model to ask (required)" },
  { name: "max-tokens", value: "COUNT", variable: "TAGLOOP_MAX_TOKENS", help: "the longest reply" },
  { name: "temperature", value: "NUMBER", variable: "TAGLOOP_TEMPERATURE", help: "how much the replies vary" },
  { name: "effort", value: "LEVEL", variable: "TAGLOOP_EFFORT", help: "how hard the model reasons, such as low or high" },
  { name: "body", value: "JSON", variable: "TAGLOOP_BODY", help: "more fields for each request" },
  { name: "max-steps", value: "COUNT", variable: "TAGLOOP_MAX_STEPS", fallback: "50", help: "the most replies in one turn" },
  { name: "cwd", value: "DIR", fallback: ".", help: "the workspace" },
  { name: "yes", help: "approve ordinary writes, commands and hosts; risky ones still ask" },
  { name: "allow", value: "X", help: "approve one exact command or host:port; may be repeated" },
  { name: "allow-prefix", value: "WORDS", help: "approve plain commands that begin so; may be repeated" },
  { name: "read-only", help: "refuse every write and command, whatever is approved" },
  { name: "sandbox", variable: "TAGLOOP_SANDBOX", help: "confine the model's commands and the check, with bubblewrap" },
  { name: "sandbox-network", help: "let the sandbox reach the network" },
  { name: "writable", value: "PATH", help: "let the sandbox write there too; may be repeated" },
  { name: "readable", value: "PATH", help: "let the sandbox read a path that it hides; may be repeated" },
  { name: "context-window", value: "COUNT", variable: "TAGLOOP_CONTEXT_WINDOW", fallback: "128000", help: "the model's window in tokens" },
  { name: "continue", help: "go on with this workspace's latest session" },
  { name: "resume", value: "ID", help: "go on with that session" },
  { name: "verify", value: "COMMAND", variable: "TAGLOOP_VERIFY", help: "must pass before an answer is accepted" },
  { name: "protect", value: "PATH", help: "a file, folder or glob that must not change; may be repeated" },
  { name: "json", help: "with -p, print one JSON object in place of the answer" },
  { name: "show", value: "ID", help: "print a web page of a session: its id, its log's path, or last" },
  { name: "provider", value: "NAME", variable: "TAGLOOP_PROVIDER", help: "a known endpoint, with its own key variable" },
  { name: "api", value: "FORMAT", variable: "TAGLOOP_API", fallback: "openai", help: "the wire format: openai or anthropic" },
  { name: "timeout", value: "COUNT", variable: "TAGLOOP_TIMEOUT", fallback: "240", help: "seconds of silence before a retry" },
  { name: "native", variable: "TAGLOOP_NATIVE", help: "use the server's own tool calls in place of tags" },
  { name: "mcp", value: "FILE", help: "start the MCP servers that it names; may be repeated" },
  { name: "subagents", help: "let the model delegate reading to copies of this program" },
  { name: "attempts", value: "COUNT", help: "with -p and --verify, start afresh until the check passes" },
  { name: "config", value: "FILE", help: "the settings file, in place of .env" },
  { name: "trace", help: "show each request's new messages, and the raw reply" },
  { name: "wire", help: "show each whole request body, and the raw data: lines" },
  { name: "version", help: "show the version" },
  { name: "help", short: "h", help: "show these flags" },
];

// A program can ask for a whole group of flags by the group's name.
const GROUPS: Record<string, string[]> = {
  sandbox: ["sandbox", "sandbox-network", "writable", "readable"],
  daily: [TASK, "json", "provider", "api", "timeout", "version"],
  extras: ["native", "mcp", "subagents", "attempts"],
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
    if (!name || !help)
      throw new UsageError(`The kit has no flag ${name}. List it as a row: ${row}`);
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
    throw new UsageError(`${(error as Error).message}\nA task goes after -p. See --help.`);
  }
}

export function helpText(flags: Flag[]): string {
  const inTableOrder = flags.toSorted((a, b) => rowOf(a) - rowOf(b));
  return ["With no -p, starts a conversation.", ...inTableOrder.map(helpLine)].join("\n");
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
