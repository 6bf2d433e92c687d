// Starts all the MCP servers in parallel, and returns those of their tools that the model can use.
import { BYTES_PER_TOKEN, clip, parameterNames, type Tool } from "../../protocol/index.ts";
import type { Settings } from "../../settings/index.ts";
import type { Listener } from "../../turn/index.ts";
import { environmentWithout } from "../environment.ts";
import { launchOf, readEntries } from "./config.ts";
import { type Server, startServer } from "./server.ts";

type ListTools = (server: Server) => Promise<Tool[]>;

const START_SECONDS = 30;
const DESCRIPTION_BYTES = 2000;
const TOOLS_SHARE = 1 / 3; // Tools are in every request, so they get at most this much context.
const PARAMETER = /^[\w.$-]+$/;
const TOO_LARGE = "With it, the MCP tools would fill over a third of --context-window.";
const BAD_NAME = "Another tool has that name, or a parameter's name has unsupported characters.";

export async function toolsOfServers(settings: Settings, show: Listener, listTools: ListTools) {
  const notice = (text: string) => show({ type: "notice", text });
  if (settings.readOnly && settings.task) return []; // None of their tools could run.
  const { timeoutSeconds } = settings.endpoint;
  const startSeconds = Math.min(START_SECONDS, timeoutSeconds);
  const environment = environmentWithout(settings.secret);

  const starting = [...readEntries(settings, notice)].map(async ([name, entry]) => {
    let server: Server | undefined;
    const timer = setTimeout(
      () => server?.stop(`did not start in ${startSeconds} s.`),
      startSeconds * 1000,
    );
    try {
      server = startServer(name, launchOf(entry, environment), settings.root, timeoutSeconds);
      return [{ server, offered: await listTools(server) }];
    } catch (error) {
      notice(`MCP: left out ${name}. ${(error as Error).message}`);
      server?.stop("was left out.");
      return [];
    } finally {
      clearTimeout(timer);
    }
  });

  const tools = new Map<string, Tool>();
  let room = settings.contextWindow * BYTES_PER_TOKEN * TOOLS_SHARE;
  for (const { server, offered } of (await Promise.all(starting)).flat()) {
    const described = offered.map((tool) => describe(tool, server.name, settings.native));
    const bytes = described.reduce((sum, { source }) => sum + source.bytes, 0);
    if (bytes > room) {
      notice(`MCP: left out ${server.name}. ${TOO_LARGE}`);
      server.stop("was left out.");
      continue;
    }
    room -= bytes;
    const before = tools.size;
    for (const tool of described) {
      const isReadable = parameterNames(tool).every((name) => PARAMETER.test(name));
      if (isReadable && !tools.has(tool.name)) tools.set(tool.name, tool);
      else notice(`MCP: left out ${tool.name}. ${BAD_NAME}`);
    }
    const outside = settings.sandbox ? " It runs outside the sandbox." : "";
    notice(`MCP: started ${server.name} (tools: ${tools.size - before}).${outside}`);
  }
  return [...tools.values()];
}

// Without --native no schema is sent, so the description must list the tool's parameters.
function describe(tool: Tool, server: string, isNative: boolean) {
  const words = clip(tool.description, DESCRIPTION_BYTES, "");
  const { properties = {}, $defs, definitions } = tool.schema ?? {};
  const parameters = JSON.stringify({ ...properties, $defs, definitions });
  const withParameters = `${words} Parameters (write a list or an object as JSON): ${parameters}`;
  const bytes = Buffer.byteLength(tool.example + withParameters);
  return { ...tool, description: isNative ? words : withParameters, source: { server, bytes } };
}
