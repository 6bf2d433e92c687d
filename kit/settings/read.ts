// Collects all settings in one object. It exits after --help, --version or an invalid setting.
import { existsSync, realpathSync, statSync } from "node:fs";
import { EXIT_CODES, formatJson, reportOfError, UsageError } from "../turn/index.ts";
import { readEndpoint, secretOf } from "./endpoint.ts";
import { readExtras } from "./extras.ts";
import { findHome, readSettingsFile, readVersion } from "./file.ts";
import { chooseFlags, type Flag, helpText, parseFlags, TASK } from "./flags.ts";
import { createLookUp, toCount } from "./lookup.ts";
import { findKeys, withProvider } from "./providers.ts";
import { readSandbox } from "./sandbox.ts";
import { findStrays } from "./stray.ts";
import { readStart } from "./task.ts";

export type Settings = Awaited<ReturnType<typeof gather>>;

const QUOTE_THE_GLOB = "Put the glob after --protect in quotes, so the shell does not expand it.";

export async function readSettings(wanted: (string | Partial<Flag>)[]): Promise<Settings> {
  const args = process.argv.slice(2);
  try {
    return await gather(chooseFlags(wanted), args);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(error.message);
    // We search the raw arguments for --json, because parsing the flags may be what failed.
    const wantsJson =
      args.includes("--json") && (wanted.includes("json") || wanted.includes("daily"));
    if (wantsJson) console.log(formatJson(reportOfError(error)));
    process.exit(EXIT_CODES.usage);
  }
}

async function gather(flags: Flag[], args: string[]) {
  const given = parseFlags(flags, args);
  if (given.help) printAndExit(helpText(flags));
  if (given.version) printAndExit(readVersion());
  const words = given[TASK]?.map(String);
  const isOneTurn = given.print || (words?.length && !process.stdin.isTTY);
  if (given.json && !isOneTurn) throw new UsageError("--json needs a task: add -p.");
  const skipsCheck = isOneTurn && given["read-only"];
  if (skipsCheck && given.verify) {
    throw new UsageError("--read-only blocks all commands, even --verify. Remove one of them.");
  }
  if (given.protect?.includes("")) throw new UsageError("--protect needs a path.");
  const spilt = given.protect && words?.find((word) => existsSync(word));
  if (spilt) throw new UsageError(`${spilt} would be part of the task. ${QUOTE_THE_GLOB}`);
  const file = readSettingsFile(String(given.config?.at(-1) ?? ""));
  const lookUp = withProvider(createLookUp(flags, given, file));
  for (const warning of findStrays(flags, lookUp, file)) console.error(warning);
  if (given.show && (isOneTurn || words?.length)) throw new UsageError("--show takes no task.");
  if (given.show?.includes("")) throw new UsageError("--show needs a session id, a path, or last.");
  const endpoint = readEndpoint(lookUp, { needsModel: !given.show });
  const secret = secretOf(endpoint);
  const contextWindow = endpoint.windowTokens;
  const print = given.print && lookUp("print").value;
  const extras = readExtras(lookUp, given, Boolean(isOneTurn));
  const start = await readStart({ print, words, secret, contextWindow });
  const verify = skipsCheck ? "" : lookUp("verify").value;
  if (verify && /^\/plan\s/.test(start.task)) {
    throw new UsageError("/plan blocks all commands, even --verify. Remove one of them.");
  }
  return {
    endpoint,
    secret, // This is the API key, or "" if the key is only a placeholder.
    keys: [...new Set([secret, ...findKeys(file)])].filter(Boolean), // These are always masked.
    file: file.path,
    home: findHome(),
    trace: Boolean(given.trace),
    maxSteps: Number(toCount(lookUp("max-steps"))),
    root: findRoot(lookUp("cwd").value),
    yes: Boolean(given.yes),
    allow: given.allow?.map(String) ?? [],
    allowPrefix: given["allow-prefix"]?.map(String) ?? [],
    readOnly: Boolean(given["read-only"]),
    sandbox: readSandbox(lookUp, given),
    contextWindow,
    resuming: Boolean(given.continue || given.resume),
    sessionId: lookUp("resume").value,
    verify,
    protect: given.protect?.map(String) ?? [],
    show: lookUp("show").value,
    json: Boolean(given.json),
    ...extras,
    ...start,
    own: (name: string) => lookUp(name).value, // This reads a flag that the program added itself.
  };
}

function printAndExit(text: string): never {
  console.log(text);
  process.exit(EXIT_CODES.done);
}

function findRoot(folder: string): string {
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return realpathSync(folder);
  throw new UsageError(`--cwd must be a folder, and ${folder} is not one.`);
}
