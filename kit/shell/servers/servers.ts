// Starts all the MCP servers in parallel, and returns those of their tools that the model can use.
import { coversCall, type Request } from "../../guard/index.ts";
import {
  BYTES_PER_TOKEN,
  clip,
  parameterNames,
  type Tool,
  validName,
  withOtherTypes,
} from "../../protocol/index.ts";
import type { Settings } from "../../settings/index.ts";
import type { Listener } from "../../turn/index.ts";
import { launchOf, nameIgnoredKeys, readEntries } from "./config.ts";
import { type Server, startServer } from "./server.ts";

type ListTools = (server: Server) => Promise<Tool[]>;

const LONGEST_TIMER_SECONDS = 2_000_000; // A timer of over 2^31 ms would fire at once.
const DESCRIPTION_BYTES = 2000;
const TOOLS_SHARE = 1 / 3; // Tools are in every request, so they get at most this much context.
const PARAMETER = /^[\w.$-]+$/;
const TOO_LARGE = "With it, the MCP tools would fill over a third of --context-window.";
const UNUSABLE = "Another tool has the same name, or its schema cannot be used.";

export async function toolsOfServers(settings: Settings, show: Listener, listTools: ListTools) {
  const notice = (text: string) => show({ type: "notice", text });
  if (settings.readOnly && settings.task) return []; // None of their tools could run.
  const timeoutSeconds = Math.min(settings.endpoint.timeoutSeconds, LONGEST_TIMER_SECONDS);
  const startSeconds = Math.min(settings.mcpStartSeconds, timeoutSeconds);
  const late = `did not start in ${startSeconds} s. A longer --timeout gives it more time.`;

  const names = new Set<string>();
  const starting = [...readEntries(settings, notice)].map(async ([name, entry]) => {
    let server: Server | undefined;
    const timer = setTimeout(() => server?.stop(late), startSeconds * 1000);
    try {
      const launch = launchOf(entry, settings);
      // "a.b" and "a_b" give the same tool names, so approving one would approve the other too.
      if (names.has(validName(name))) throw new Error("Another server has nearly the same name.");
      names.add(validName(name));
      server = startServer(name, launch, timeoutSeconds);
      nameIgnoredKeys(name, entry, notice);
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
  const started = (await Promise.all(starting)).flat();
  process.once("beforeExit", () => {
    for (const { server } of started) server.close();
  });
  for (const { server, offered } of started) {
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
      if (isReadable && !tool.schema?.$ref && !tools.has(tool.name)) tools.set(tool.name, tool);
      else notice(`MCP: left out ${tool.name}. ${UNUSABLE}`);
    }
    const outside = settings.sandbox ? " It runs outside the sandbox." : "";
    notice(`MCP: started ${server.name} (tools: ${tools.size - before}).${outside}`);
  }
  for (const approval of settings.allowTool) {
    const isUsed = [...tools.values()].some((tool) => coversCall(approval, callTo(tool)));
    if (!isUsed) notice(`MCP: --allow-tool ${approval} matches no tool.`);
  }
  return [...tools.values()];
}

function callTo({ name, source }: Tool): Request {
  return { level: "ordinary", verb: "Call", subject: name, server: source?.server };
}

// Without --native no schema is sent, so the description must list the tool's parameters.
// The arguments then arrive as text, whereas a native call's arguments already have their types.
function describe(tool: Tool, server: string, isNative: boolean) {
  const words = clip(String(tool.description), DESCRIPTION_BYTES, "");
  const { properties = {}, $defs, definitions } = tool.schema ?? {};
  const parameters = JSON.stringify({ ...properties, $defs, definitions });
  const withParameters = `${words} Parameters (write a list or an object as JSON): ${parameters}`;
  const bytes = Buffer.byteLength(tool.example + withParameters);
  const source = { server, bytes };
  if (isNative) return { ...tool, description: words, source };
  const run: Tool["run"] = (args, signal) =>
    tool.run(withOtherTypes(args, tool.schema ?? {}), signal);
  return { ...tool, description: withParameters, source, run };
}
