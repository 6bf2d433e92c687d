// Remembers what the user has approved in advance, and asks for approvals one at a time.
import { toolName, validName } from "../protocol/index.ts";
import { type Listener, UsageError } from "../turn/index.ts";
import { ASSIGNMENT, readChain, readPrefix } from "./chain.ts";
import { invocationsOf } from "./invocations.ts";
import type { Permit, Request } from "./request.ts";
import { openSaved } from "./saved.ts";

// `allow` contains exact commands and hosts. `allowPrefix` contains the first words of commands.
type Settings = {
  allow: string[];
  allowPrefix: string[];
  allowTool?: string[];
  home: string;
  root: string;
  task: string;
  readOnly: boolean;
};

const PLAIN_WORD = /^[\w./:@+=-]+$/;
const TOOL_OR_SERVER = /^[^\s*]+__([^\s*]+|\*)$/; // This matches git__git_log and git__*.
const NEEDS_THIRD_WORD = ["run", "exec", "-m"]; // As in `npm run lint` and `python -m pytest`.

// Prefixes saved with /allow apply only if `show` is passed, and never in a one-turn run (-p).
export function keepApprovals(settings: Settings, show?: Listener) {
  const { allow, allowPrefix, allowTool = [], home, root, task } = settings;
  const scopes = new Set<string>();
  const prefixes = allowPrefix.map(expectPrefix);
  const tools = [...allowTool];
  const saved = show && !task ? openSaved(home, root, show) : undefined;
  for (const name of [...allow, ...allowPrefix].filter(namesTool)) {
    show?.({ type: "notice", text: `If ${name} is an MCP tool, approve it with --allow-tool.` });
  }

  function add(request: Request, prefix?: string): void {
    if (!prefix) scopes.add(scopeOf(request));
    else if (request.verb === "Call") tools.push(prefix);
    else prefixes.push(expectPrefix(prefix));
  }

  function cover(request: Request): boolean {
    const { verb, subject, bare = subject } = request;
    const isListable = verb === "Run" || verb === "Fetch";
    if (isListable && (allow.includes(subject) || allow.includes(bare))) return true;
    if (scopes.has(scopeOf(request))) return true;
    const entries = saved?.entries() ?? [];
    const knownTools = [...tools, ...entries.filter(namesTool)];
    if (knownTools.some((approval) => coversCall(approval, request))) return true;
    const known = [...prefixes, ...entries.map(readPrefix).filter((words) => words.length > 0)];
    const isCovered = (words: string[]) =>
      known.some((prefix) => prefix.every((word, i) => word === words[i]));
    const commands = commandsOf(request);
    return commands.length > 0 && commands.every(isCovered);
  }

  const prefixCommands = saved?.commands ?? [];
  return { add, cover, prefixCommands, commands: [...prefixCommands, releasedPlan(settings)] };
}

// This is only for copies of earlier releases, in which the kit provides /plan.
function releasedPlan(settings: Settings) {
  function run(): string {
    settings.readOnly = !settings.readOnly;
    return `Read-only mode is ${settings.readOnly ? "on, until the next /plan" : "off"}.`;
  }
  return { name: "/plan", help: "switch read-only mode on or off", run };
}

// "Always" on an ordinary write approves all such writes. Otherwise it approves only that subject.
function scopeOf({ level, verb, subject, bare = subject }: Request): string {
  if (level === "ordinary" && verb === "Write") return "ordinary writes";
  return `${level} ${verb} ${bare}`;
}

function expectPrefix(prefix: string): string[] {
  const words = readPrefix(prefix);
  if (words.length > 0) return words;
  throw new UsageError(`--allow-prefix takes the first words of one command, not "${prefix}".`);
}

// Returns an empty list if a prefix must not approve the request, as for a risky command.
function commandsOf({ level, verb, subject, bare = subject }: Request): string[][] {
  return level === "ordinary" && verb === "Run" ? readChain(bare) : [];
}

function namesTool(approval: string): boolean {
  return TOOL_OR_SERVER.test(approval);
}

// An approval of an MCP call is the tool's name, or SERVER__* for all the tools of a server.
// We compare the server's whole name, so "a__*" does not approve the tools of a server "a__b".
export function coversCall(approval: string, { verb, subject, server }: Request): boolean {
  if (verb !== "Call") return false;
  if (!approval.endsWith("__*")) return toolName(approval) === subject;
  return server !== undefined && wholeServer(approval.slice(0, -3)) === wholeServer(server);
}

export function wholeServer(server: string): string {
  return `${validName(server)}__*`;
}

// Returns the prefix that the approval prompt offers: a program and subcommand, as in "npm test".
export function prefixToOffer(request: Request): string | undefined {
  const [all = [], ...others] = commandsOf(request);
  // The variables in `PYTHONPATH=src pytest` can change what runs, so they are part of the prefix.
  const start = all.findIndex((word) => !ASSIGNMENT.test(word));
  const words = start < 0 ? [] : all.slice(start);
  const prefix = all.slice(0, start + (NEEDS_THIRD_WORD.includes(words[1]) ? 3 : 2));
  const endsInOption = prefix.at(-1)?.startsWith("-"); // `node -e` would approve any program.
  const isOfferable = prefix.every((word) => PLAIN_WORD.test(word)) && !endsInOption;
  const isOneProgram = words.length > 0 && others.length === 0 && !startsElsewhere(words);
  return isOfferable && isOneProgram ? prefix.join(" ") : undefined;
}

// The first words of `timeout 60 npm test` do not say what will run.
function startsElsewhere(words: string[]): boolean {
  if (words[0] === "npx" || NEEDS_THIRD_WORD.includes(words[1])) return false;
  return invocationsOf(words)?.at(-1)?.path !== words[0];
}

// Read-only actions run in parallel, and two of them may need approval at the same moment.
export function oneAtATime(permit: Permit): Permit {
  let previous: Promise<unknown> = Promise.resolve();
  return (request, signal) => {
    const decision = previous.then(() => permit(request, signal));
    previous = decision.catch(() => {});
    return decision;
  };
}
