// Reads which MCP servers to start, from files of the form {"mcpServers":{NAME:{command,args,env}}}.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import dotenv from "dotenv";
import { readText, type Settings } from "../../settings/index.ts";
import { UsageError } from "../../turn/index.ts";
import { environmentWithout } from "../environment.ts";

type Entry = {
  disabled?: boolean;
  type?: string;
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  envFile?: string;
  cwd?: string;
  disabledTools?: string[];
};
type Notice = (text: string) => void;
export type Launch = ReturnType<typeof launchOf>;

const KEYS = ["disabled", "type", "command", "args", "env", "envFile", "cwd", "disabledTools"];
// This matches ${TOKEN}, ${env:TOKEN} and ${PORT:-80}, and also ${input:token}, which is never set.
const VARIABLE = /\$\{(?:env:)?(\w+|input:\w[\w.-]*)(?::-([^}]*))?\}/g;
const ONLY_STDIO =
  'Only stdio servers, which have a "command", are supported. For an HTTP server, use a bridge: ' +
  '{"command":"npx","args":["-y","mcp-remote","THE_URL"]}';

// If two files define a server with the same name, the later file wins.
export function readEntries({ home, root, mcp }: Settings, notice: Notice) {
  const ofProject = join(root, ".mcp.json");
  if (existsSync(ofProject) && !mcp.some((path) => resolve(path) === ofProject)) {
    notice(`This project has a .mcp.json. If you trust the programs in it, add --mcp ${ofProject}`);
  }
  const paths = [...[join(home, "mcp.json")].filter(existsSync), ...mcp];
  return new Map<string, Entry>(paths.flatMap((path) => Object.entries(serversIn(path, notice))));
}

function serversIn(path: string, notice: Notice): object {
  const text = readText(path);
  try {
    const file = JSON.parse(text);
    const key = file.mcpServers ? "mcpServers" : "servers"; // VS Code uses "servers".
    if (file[key]?.constructor !== Object) throw new Error('It has no "mcpServers" object.');
    nameIgnoredKeys(path, file, notice, [key]);
    return file[key];
  } catch (error) {
    throw new UsageError(`${path} is not a valid MCP config. ${(error as Error).message}`);
  }
}

export function nameIgnoredKeys(place: string, object: object, notice: Notice, known = KEYS) {
  const ignored = Object.keys(object).filter((key) => !known.includes(key));
  if (ignored.length > 0) notice(`MCP: ignored these keys in ${place}: ${ignored.join(", ")}.`);
}

// Neither a ${VARIABLE} nor the envFile can pass our API key to a server.
export function launchOf(entry: Entry, { root, secret }: Settings) {
  const { type = "stdio", command, args = [], env = {}, envFile, cwd } = entry ?? {};
  const disabledTools = entry?.disabledTools ?? [];
  if (entry?.disabled) throw new Error("It is marked as disabled.");
  if (type !== "stdio" || !command) throw new Error(ONLY_STDIO);
  if (!Array.isArray(args)) throw new Error('Its "args" must be a list.');
  if (!Array.isArray(disabledTools)) throw new Error('Its "disabledTools" must be a list.');
  const environment = environmentWithout(secret);
  const variables: NodeJS.ProcessEnv = { ...environment, workspaceFolder: root };
  const expand = (text: unknown) =>
    String(text).replace(VARIABLE, (_, name, fallback) => {
      const value = variables[name] || (fallback ?? variables[name]);
      if (value === undefined) throw new Error(`${name} is not set, or contains the API key.`);
      return value;
    });
  const folder = resolve(root, expand(cwd ?? "."));
  if (!existsSync(`${folder}/`)) throw new Error(`Its "cwd", ${folder}, is not a folder.`);
  const stored = envFile ? dotenv.parse(readText(resolve(root, expand(envFile)))) : {};
  for (const [name, value] of Object.entries(stored)) {
    if (!secret || value !== secret) environment[name] = value;
  }
  for (const [name, value] of Object.entries(env)) environment[name] = expand(value);
  return { command: [command, ...args].map(expand), env: environment, cwd: folder, disabledTools };
}
