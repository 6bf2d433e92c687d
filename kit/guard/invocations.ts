// Finds every program that a command starts: `sudo rm`, `find -exec rm` and `xargs rm` all run rm.
import { basename } from "node:path";

// `isForMany` means that find, xargs or parallel runs the program on files that we cannot see.
export type Invocation = { path: string; program: string; args: string[]; isForMany: boolean };

const PREAMBLE = /^(\w+\+?=.*|[{!]|if|then|elif|else|while|until|do)$/s;
const FIND_ACTION = /^-(exec|ok)(dir)?$/;
const RUNS_ANOTHER = /^((uv|poetry|pipenv) run|(npm|pnpm|yarn|bundle) exec)$/;
const MAX_WRAPPERS = 10;

// These programs run another program. Each is listed with its options that take a value.
const WRAPPERS: Record<string, string[]> = {
  sudo: ["-u", "-g", "-C", "-D", "-p", "--user"],
  doas: ["-u"],
  env: ["-u", "-C", "--unset", "--chdir"],
  timeout: ["-s", "-k", "--signal"],
  xargs: ["-I", "-n", "-P", "-L", "-d", "-a", "-s", "-E"],
  nice: ["-n"],
  exec: ["-a"],
  command: [],
  builtin: [],
  busybox: [],
  nohup: [],
  setsid: [],
  stdbuf: [],
  time: [],
  parallel: [],
  npx: [],
};

// The outermost program comes first. Returns undefined if wrappers are nested too deeply.
export function invocationsOf(words: string[]): Invocation[] | undefined {
  const found: Invocation[] = [];
  const waiting = [{ words, isForMany: false, depth: 0 }];
  for (const { words, isForMany, depth } of waiting) {
    if (depth > MAX_WRAPPERS) return undefined;
    const start = words.findIndex((word) => !PREAMBLE.test(word));
    if (start < 0) continue;
    const [path, ...args] = words.slice(start);
    const program = basename(path);
    found.push({ path, program, args, isForMany });
    const multiplies = isForMany || ["find", "xargs", "parallel"].includes(program);
    for (const inner of handedOn(program, args)) {
      waiting.push({ words: inner, isForMany: multiplies, depth: depth + 1 });
    }
  }
  return found;
}

function handedOn(program: string, args: string[]): string[][] {
  if (program === "find") return findActions(args);
  if (program === "function") return [args.slice(1)];
  if (RUNS_ANOTHER.test(`${program} ${args[0]}`)) return handedOn("npx", args.slice(1));
  if (!Object.hasOwn(WRAPPERS, program)) return [];
  if (program === "command" && /^-[vV]/.test(args[0])) return []; // This only looks a name up.
  const start = args.findIndex((word, i) => {
    const isOptionOrNumber = /^[-\d]/.test(word);
    return !isOptionOrNumber && !WRAPPERS[program].includes(args[i - 1]);
  });
  return start < 0 ? [] : [args.slice(start)];
}

// Each -exec runs the words up to the next ";" or "+".
function findActions(args: string[]): string[][] {
  const actions: string[][] = [];
  let current: string[] | undefined;
  for (const word of args) {
    if (word === ";" || word === "+") {
      current = undefined;
    } else if (current) {
      current.push(word);
    } else if (FIND_ACTION.test(word)) {
      current = [];
      actions.push(current);
    }
  }
  return actions;
}
