// Remembers what the user has approved in advance, and asks for approvals one at a time.
import { type Listener, UsageError } from "../turn/index.ts";
import { readChain, readPrefix } from "./chain.ts";
import { invocationsOf } from "./invocations.ts";
import type { Permit, Request } from "./request.ts";
import { openSaved } from "./saved.ts";

// `allow` contains exact commands and hosts. `allowPrefix` contains the first words of commands.
type Settings = {
  allow: string[];
  allowPrefix: string[];
  home: string;
  root: string;
  task: string;
  readOnly: boolean;
};

const PLAIN_WORD = /^[\w./:@+=-]+$/;
const NEEDS_THIRD_WORD = ["run", "exec", "-m"]; // As in `npm run lint` and `python -m pytest`.

// Prefixes saved with /allow apply only if `show` is passed, and never in a one-turn run (-p).
export function keepApprovals(settings: Settings, show?: Listener) {
  const { allow, allowPrefix, home, root, task } = settings;
  const scopes = new Set<string>();
  const prefixes = allowPrefix.map(expectPrefix);
  const saved = show && !task ? openSaved(home, root, show) : undefined;

  function add(request: Request, prefix?: string): void {
    if (prefix) prefixes.push(expectPrefix(prefix));
    else scopes.add(scopeOf(request));
  }

  function cover(request: Request): boolean {
    const isListable = request.verb === "Run" || request.verb === "Fetch";
    if (isListable && allow.includes(request.subject)) return true;
    if (scopes.has(scopeOf(request))) return true;
    const known = [...prefixes, ...(saved?.prefixes() ?? [])];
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
function scopeOf({ level, verb, subject }: Request): string {
  if (level === "ordinary" && verb === "Write") return "ordinary writes";
  return `${level} ${verb} ${subject}`;
}

function expectPrefix(prefix: string): string[] {
  const words = readPrefix(prefix);
  if (words.length > 0) return words;
  throw new UsageError(`--allow-prefix takes the first words of one command, not "${prefix}".`);
}

// Returns an empty list if a prefix must not approve the request, as for a risky command.
function commandsOf({ level, verb, subject }: Request): string[][] {
  return level === "ordinary" && verb === "Run" ? readChain(subject) : [];
}

// Returns the prefix that the approval prompt offers: a program and subcommand, as in "npm test".
export function prefixToOffer(request: Request): string | undefined {
  const [words = [], ...others] = commandsOf(request);
  const prefix = words.slice(0, NEEDS_THIRD_WORD.includes(words[1]) ? 3 : 2);
  const endsInOption = prefix.at(-1)?.startsWith("-"); // `node -e` would approve any program.
  const isOfferable = prefix.every((word) => PLAIN_WORD.test(word)) && !endsInOption;
  const isOneProgram = words.length > 0 && others.length === 0 && !startsElsewhere(words);
  return isOfferable && isOneProgram ? prefix.join(" ") : undefined;
}

// The first words of `timeout 60 npm test` and of `CI=1 node x` do not say what will run.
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
