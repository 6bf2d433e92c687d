// Turns the command line into the runner's options, and sets the agent's own flags aside.

import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { FLAGS as FLAGS_OF_AGENT } from "../../kit/settings/flags.ts";
import type { Task } from "./task.ts";
import { loadTask } from "./task-file.ts";
import { SETS } from "./tasks/index.ts";

const COURSE = fileURLToPath(new URL("../..", import.meta.url));
const DEFAULT_SECONDS = 600;
const MAX_SECONDS = 86_400;
const MAX_REPEAT = 1_000;

export const HELP = `Usage: npm run eval -- [TASK…] [flags] [the agent's flags]

Runs the agent on small tasks, and judges each run with a check that the agent is never shown.
The agent runs commands on this machine without asking (--yes), starting in a scratch folder.
The held-out tasks are bugs in published packages, which npm and pip download before the first run.

  --set NAME    tuning, held-out or all (default: all)
  --task-file F run only the task that the file F exports by default
  --list        list the tasks and run nothing
  --self-check  without a model, show that each task fails at first and passes with its solution
  --repeat N    run each task N times (default: 1)
  --no-gate     do not pass a task's test command as --verify
  --seconds N   stop a run after N seconds (default: ${DEFAULT_SECONDS})
  --agent DIR   run DIR/index.ts (default: day5)
  --out DIR     keep the logs in this new or empty folder (default: eval-runs/TIMESTAMP)

Any other flag, and everything after --, goes to the agent: --model, --base-url, --max-steps…
Exit codes: 0 ran, whatever the score; 1 a download or --self-check failed, or the endpoint or
the agent failed before any reply; 2 bad flags or settings; 130 interrupted.`;

const FLAGS = {
  set: { type: "string", default: "all" },
  "task-file": { type: "string" },
  list: { type: "boolean", default: false },
  "self-check": { type: "boolean", default: false },
  repeat: { type: "string", default: "1" },
  "no-gate": { type: "boolean", default: false },
  seconds: { type: "string", default: String(DEFAULT_SECONDS) },
  agent: { type: "string" },
  out: { type: "string" },
  config: { type: "string" },
  help: { type: "boolean", short: "h", default: false },
} as const;

/** The agent's flags that would change what a run measures. */
const RESERVED = [
  "-p",
  "--print",
  "--json",
  "--yes",
  "--cwd",
  "--verify",
  "--continue",
  "--resume",
];
/** The agent's flags that take no value, so that the next word is a task's name. */
const SWITCHES = FLAGS_OF_AGENT.filter(({ value }) => !value).map(({ name }) => `--${name}`);

export type Options = {
  tasks: Task[];
  repeat: number;
  gate: boolean;
  seconds: number;
  entry: string;
  out: string;
  agentFlags: string[];
};

export type Request =
  | { kind: "help" }
  | { kind: "list"; tasks: Task[] }
  | { kind: "self-check"; tasks: Task[] }
  | { kind: "run"; options: Options };

/** Throws an error whose message says what to change. */
export async function readRequest(args: string[], env: NodeJS.ProcessEnv): Promise<Request> {
  const { own, agentFlags } = splitFlags(args);
  const { values, positionals } = parseArgs({ args: own, options: FLAGS, allowPositionals: true });
  if (values.help) return { kind: "help" };
  // npm starts a script beside package.json; INIT_CWD is where the person typed the command.
  const here = env.INIT_CWD || process.cwd();
  const taskFile = values["task-file"];
  if (taskFile && positionals.length > 0)
    throw new Error("Give task names or --task-file, not both.");
  const tasks = taskFile
    ? [await loadTask(resolve(here, taskFile))]
    : pickTasks(values.set, positionals);
  if (values.list) return { kind: "list", tasks };
  if (values["self-check"]) return { kind: "self-check", tasks };
  const repeat = wholeNumber("--repeat", values.repeat, MAX_REPEAT);
  const seconds = wholeNumber("--seconds", values.seconds, MAX_SECONDS);

  const entry = resolve(here, values.agent || join(COURSE, "day5"), "index.ts");
  if (!existsSync(entry)) throw new Error(`There is no agent at ${entry}. See --agent.`);

  const timestamp = new Date().toISOString().replace(/[:.]/g, "-");
  const out = resolve(here, values.out || join(COURSE, "eval-runs", timestamp));
  if (existsSync(out) && readdirSync(out).length > 0) {
    throw new Error(`${out} is not empty. Give --out a new folder.`);
  }

  const config = values.config ? resolve(here, values.config) : homeSettings(here, env);
  if (config) agentFlags.push("--config", config);
  const gate = !values["no-gate"];
  return { kind: "run", options: { tasks, repeat, gate, seconds, entry, out, agentFlags } };
}

function splitFlags(args: string[]): { own: string[]; agentFlags: string[] } {
  const own: string[] = [];
  const agentFlags: string[] = [];
  let afterDashes = false;
  for (let i = 0; i < args.length; i++) {
    const word = args[i];
    const [flag] = word.split("=");
    if (RESERVED.includes(flag)) throw new Error(`${flag} cannot be passed: the eval decides it.`);
    const isOurs = !word.startsWith("-") || word === "-h" || Object.hasOwn(FLAGS, flag.slice(2));
    const hasValue = word === flag && i + 1 < args.length && !args[i + 1].startsWith("--");
    if (word === "--") afterDashes = true;
    // The agent starts in another folder, so --config is ours to resolve wherever it stands.
    else if (flag === "--config") own.push(word, ...(hasValue ? [args[++i]] : []));
    else if (afterDashes) agentFlags.push(word);
    else if (isOurs) own.push(word);
    else agentFlags.push(word, ...(hasValue && !SWITCHES.includes(flag) ? [args[++i]] : []));
  }
  return { own, agentFlags };
}

function pickTasks(set: string, names: string[]): Task[] {
  const tasks = new Map(Object.entries(SETS)).get(set);
  if (!tasks) throw new Error(`--set takes ${Object.keys(SETS).join(", ")}; not "${set}".`);
  const unknown = names.find((name) => !tasks.some((task) => task.name === name));
  if (unknown !== undefined) {
    throw new Error(`There is no task "${unknown}" in the set "${set}". See --list.`);
  }
  return names.length === 0 ? tasks : tasks.filter((task) => names.includes(task.name));
}

function wholeNumber(flag: string, value: string, max: number): number {
  const number = Number(value);
  if (Number.isInteger(number) && number >= 1 && number <= max) return number;
  throw new Error(`${flag} takes a whole number from 1 to ${max}; not "${value}".`);
}

/** Each run gets a home of its own, where the agent would miss the settings in the real one. */
function homeSettings(here: string, env: NodeJS.ProcessEnv): string | undefined {
  if (existsSync(join(COURSE, ".env"))) return undefined;
  const file = resolve(here, env.TAGLOOP_HOME || join(homedir(), ".tagloop"), ".env");
  return existsSync(file) ? file : undefined;
}
