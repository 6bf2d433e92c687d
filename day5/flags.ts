// The table of settings. The command line's parser and --help both derive from it.
import { parseArgs } from "node:util";

type Row = [value: string, variable: string, help: string, fallback?: string];

export const FLAGS = {
  print: ["TASK", "", "run one turn and print its answer; - reads the task from stdin"],
  "base-url": ["URL", "OPENAI_BASE_URL", "the endpoint", "https://api.openai.com/v1"],
  "api-key": ["KEY", "OPENAI_API_KEY", "its key; local servers need none"],
  model: ["NAME", "OPENAI_MODEL", "the model to ask (required)"],
  "max-tokens": ["COUNT", "TAGLOOP_MAX_TOKENS", "the longest reply"],
  temperature: ["NUMBER", "TAGLOOP_TEMPERATURE", "how much the replies vary"],
  "max-steps": ["COUNT", "TAGLOOP_MAX_STEPS", "the most replies in one turn", "50"],
  cwd: ["DIR", "", "the workspace", "."],
  yes: ["", "", "approve ordinary writes, commands and hosts; risky ones still ask"],
  allow: ["X", "", "approve one exact command or host:port; may be repeated"],
  "context-window": ["COUNT", "TAGLOOP_CONTEXT_WINDOW", "the model's window in tokens", "128000"],
  continue: ["", "", "go on with this workspace's latest session"],
  resume: ["ID", "", "go on with that session"],
  verify: ["COMMAND", "TAGLOOP_VERIFY", "must pass before an answer is accepted"],
  json: ["", "", "with -p, print one JSON object in place of the answer"],
  provider: ["NAME", "TAGLOOP_PROVIDER", "a known endpoint, with its own key variable"],
  api: ["FORMAT", "TAGLOOP_API", "the wire format: openai or anthropic", "openai"],
  timeout: ["COUNT", "TAGLOOP_TIMEOUT", "seconds of silence before a retry", "240"],
  config: ["FILE", "", "the settings file, in place of .env"],
  trace: ["", "", "show what goes over the wire"],
  version: ["", "", "show the version"],
  help: ["", "", "show these flags"],
} satisfies Record<string, Row>;

export type Flag = keyof typeof FLAGS;

export class UsageError extends Error {}

const SHORT: Record<string, { short: string }> = { print: { short: "p" }, help: { short: "h" } };

export function parseFlags(args: string[]): Partial<Record<Flag, (string | boolean)[]>> {
  const options = Object.entries(FLAGS).map(([name, [value]]) => {
    return [name, { type: value ? "string" : "boolean", multiple: true, ...SHORT[name] }];
  });
  try {
    return parseArgs({ args, options: Object.fromEntries(options) }).values;
  } catch (error) {
    throw new UsageError(`${(error as Error).message}\nA task goes after -p. See --help.`);
  }
}

export function helpText(): string {
  const rows = Object.entries<Row>(FLAGS).map(([name, [value, variable, help, fallback]]) => {
    const flag = `${SHORT[name] ? `-${SHORT[name].short}, ` : ""}--${name} ${value}`;
    const notes = [variable, fallback && `default ${fallback}`].filter(Boolean).join(", ");
    return `  ${flag.padEnd(24)}${help}${notes && ` (${notes})`}`;
  });
  return ["With no -p, starts a conversation.", ...rows].join("\n");
}
