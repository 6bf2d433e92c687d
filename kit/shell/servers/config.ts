// Reads which MCP servers to start, from files of the form {"mcpServers":{NAME:{command,args,env}}}.
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { readText, type Settings } from "../../settings/index.ts";
import { UsageError } from "../../turn/index.ts";

type Entry = {
  disabled?: boolean;
  type?: string;
  command?: string;
  args?: string[];
  env?: Record<string, string>;
};
export type Launch = { command: string[]; env: NodeJS.ProcessEnv };

const ONLY_STDIO = 'Only stdio servers are supported, so its entry needs a "command" to run.';
const VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g; // This matches ${TOKEN} and ${PORT:-80}.

// If two files define a server with the same name, the later file wins.
export function readEntries({ home, root, mcp }: Settings, notice: (text: string) => void) {
  const ofProject = join(root, ".mcp.json");
  if (existsSync(ofProject) && !mcp.some((path) => resolve(path) === ofProject)) {
    notice(`This project has a .mcp.json. If you trust the programs in it, add --mcp ${ofProject}`);
  }
  const paths = [...[join(home, "mcp.json")].filter(existsSync), ...mcp];
  return new Map<string, Entry>(paths.flatMap((path) => Object.entries(serversIn(path))));
}

function serversIn(path: string): object {
  const text = readText(path);
  try {
    const { mcpServers } = JSON.parse(text);
    if (mcpServers?.constructor === Object) return mcpServers;
    throw new Error('It has no "mcpServers" object.');
  } catch (error) {
    throw new UsageError(`${path} is not a valid MCP config. ${(error as Error).message}`);
  }
}

// `environment` does not contain the API key, so no ${VARIABLE} can pass the key to a server.
export function launchOf(entry: Entry, environment: NodeJS.ProcessEnv): Launch {
  const { type = "stdio", command, args = [], env = {} } = entry ?? {};
  if (entry?.disabled) throw new Error("It is marked as disabled.");
  if (type !== "stdio" || !command) throw new Error(ONLY_STDIO);
  if (!Array.isArray(args)) throw new Error('Its "args" must be a list.');
  const expand = (text: unknown) =>
    String(text).replace(VARIABLE, (_, name, fallback) => {
      const value = environment[name] || (fallback ?? environment[name]);
      if (value === undefined) throw new Error(`${name} is not set, or contains the API key.`);
      return value;
    });
  const own = Object.entries(env).map(([name, value]) => [name, expand(value)]);
  return {
    command: [command, ...args].map(expand),
    env: { ...environment, ...Object.fromEntries(own) },
  };
}
