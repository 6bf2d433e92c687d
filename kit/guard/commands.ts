// Rates a shell command by the riskiest thing that it runs. This catches accidents, not attacks.
import { basename, resolve } from "node:path";
import { CUT_MARKER } from "../protocol/index.ts";
import { withoutIdleCd } from "./chain.ts";
import { gitRisk, readAliases, readGitCall } from "./git.ts";
import { type Invocation, invocationsOf } from "./invocations.ts";
import { openedFiles, overwrittenFiles } from "./operands.ts";
import { readOptions } from "./options.ts";
import { isSecret, writeRisk } from "./paths.ts";
import { programRisk } from "./programs.ts";
import type { Request, Risk } from "./request.ts";
import { type Command, MAX_DEPTH, readScript } from "./script.ts";

// `folders` lists the workspace and each folder that the script enters with cd. `written` maps a
// file's name to the text that the script wrote to it, which is rated if a shell runs the file.
type Context = { folders: string[]; aliases?: Map<string, string>; written: Map<string, string[]> };

const MAX_COMMAND_BYTES = 120_000; // Linux refuses an argument of over 128 KiB.
const MAX_FOLDERS = 10;
const SHELL = /^((ba|z|da|k)?sh|source|\.|eval)$/;
const DOWNLOADER = /^(curl|wget)$/;

const risky = (why: string): Risk => ({ level: "risky", why });
const TOO_DEEP = risky("it is nested too deeply to judge");
const DELETES_MANY = risky("it deletes many files");

export function rateCommand(line: string, root: string): Request {
  const request = { verb: "Run", subject: line, bare: withoutIdleCd(line, root) } as const;
  if (Buffer.byteLength(line) > MAX_COMMAND_BYTES) {
    const why = `it is over ${MAX_COMMAND_BYTES} bytes. Write it to a file, and run that`;
    return { ...request, level: "forbidden", why };
  }
  if (line.match(CUT_MARKER)) {
    const why = "it holds our note about a cut, in place of the real text";
    return { ...request, level: "forbidden", why };
  }
  const risks = scriptRisks(line, { folders: [root], written: new Map() }, 0);
  const worst = risks.find(({ level }) => level === "forbidden") ?? risks.at(0);
  return { ...request, level: "ordinary", ...worst };
}

function scriptRisks(text: string, context: Context, depth: number): Risk[] {
  const { commands, isTooDeep } = readScript(text);
  if (isTooDeep || depth > MAX_DEPTH) return [TOO_DEEP];
  return commands.flatMap((command) => commandRisks(command, context, depth));
}

function commandRisks(command: Command, context: Context, depth: number): Risk[] {
  const calls = invocationsOf(command.words);
  if (!calls) return [TOO_DEEP];
  for (const file of command.writes) context.written.set(basename(file), printedBy(command));
  const risks = fileRisks(command, calls);
  if (reversesGitDiff(command, calls)) risks.push(risky("it throws uncommitted work away"));
  if (runs(command, /^rm$/) && command.substituted.length > 0) risks.push(DELETES_MANY);
  for (const call of calls) {
    const risk = programRisk(call);
    if (risk) risks.push(risk);
    if (call.program === "cd" && context.folders.length < MAX_FOLDERS) {
      context.folders.push(resolve(context.folders.at(-1) ?? "", call.args.at(-1) ?? ""));
    }
    const gitReason = call.program === "git" && gitRisk(call, context.folders);
    if (gitReason) risks.push(risky(gitReason));
    if (SHELL.test(call.program) && feeders(command).some((feeder) => runs(feeder, DOWNLOADER))) {
      risks.push(risky("it runs a download"));
    }
    for (const script of scriptsRunBy(call, command, context)) {
      risks.push(...scriptRisks(script, context, depth + 1));
      // find and xargs run the script once for each file, so one rm in it can delete many files.
      if (call.isForMany && /\brm\s/.test(script)) risks.push(DELETES_MANY);
    }
  }
  return risks;
}

// `git diff | patch -R` does what `git restore` does.
function reversesGitDiff({ pipedFrom }: Command, calls: Invocation[]): boolean {
  const isFromGit = pipedFrom && runs(pipedFrom, /^git$/);
  const patch = calls.find(({ program }) => program === "patch");
  return Boolean(isFromGit && patch && readOptions(patch.args).has("-R", "--reverse"));
}

function fileRisks(command: Command, calls: Invocation[]): Risk[] {
  const overwritten = [...command.writes, ...calls.flatMap(overwrittenFiles)];
  const risks = overwritten.flatMap((file) => writeRisk(file) ?? []);
  const assigned = command.words.flatMap((word) => /^\w+=(\S+)$/.exec(word)?.[1] ?? []);
  const opened = [...command.reads, ...command.writes, ...assigned, ...calls.flatMap(openedFiles)];
  if (opened.some(isSecret)) risks.push(risky("it names a secret file"));
  return risks;
}

// Returns the commands that feed this one: those earlier in its pipeline, and those in its $(…).
function feeders(command: Command): Command[] {
  const found = [...command.substituted];
  for (let earlier = command.pipedFrom; earlier; earlier = earlier.pipedFrom) {
    found.push(earlier);
    if (runs(earlier, SHELL)) break; // Earlier commands were already rated as that shell's input.
  }
  return found;
}

function runs({ words }: Command, name: RegExp): boolean {
  return (invocationsOf(words) ?? []).some(({ program }) => name.test(program));
}

// Returns the texts that this call runs as shell code, such as `bash -c TEXT` or a git alias.
function scriptsRunBy({ program, args }: Invocation, command: Command, context: Context): string[] {
  if (program === "git") {
    const git = readGitCall(args);
    const foreach = git.subcommand === "submodule" ? git.args.indexOf("foreach") : -1;
    const forEachModule = git.args.slice(foreach + 1).join(" ");
    if (foreach >= 0) return [forEachModule.replace(/^(-\S+ )+/, "")];
    context.aliases ??= readAliases(context.folders[0]);
    const alias = context.aliases.get(git.subcommand);
    return alias ? [[alias, ...git.args].join(" ")] : [];
  }
  if (program === "trap") return args.slice(0, 1);
  if (!SHELL.test(program)) return [];
  const option = args.findIndex((word) => /^-\w*c\w*$/.test(word));
  const scripts = args.filter((word, i) => option >= 0 && i > option && !word.startsWith("-"));
  const own = program === "eval" ? [args.join(" ")] : scripts.slice(0, 1);
  const written = args.flatMap((file) => context.written.get(basename(file)) ?? []);
  return [...own, ...written, ...command.input, ...feeders(command).flatMap(printedBy)];
}

function printedBy({ words, input }: Command): string[] {
  const [program, ...args] = words;
  if (program !== "echo" && program !== "printf") return input;
  const printed = args.filter((word) => !/^(-[neE]+|%s.*)$/s.test(word));
  return [printed.join(" ").replaceAll("\\n", "\n")];
}
