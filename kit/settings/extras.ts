// Reads the flags of the extras, and writes the settings that a subagent inherits.
import { UsageError } from "../turn/index.ts";
import type { Endpoint } from "../wire/index.ts";
import type { Given } from "./flags.ts";
import { type LookUp, toCount, toSwitch } from "./lookup.ts";

type Inherited = { endpoint: Endpoint; home: string; maxSteps: number; native: boolean };

export const SUBAGENT_VARIABLE = "TAGLOOP_SUBAGENT"; // It contains a subagent's session id.
export const RUN_VARIABLE = "TAGLOOP_RUN"; // --attempts uses it to find the processes it started.
const MCP_START_SECONDS = 30; // The default --timeout is too long to wait for a stuck server.
const OUR_VARIABLE = /^(TAGLOOP_|OPENAI_)/;

export function readExtras(lookUp: LookUp, given: Given, isOneTurn: boolean) {
  const native = toSwitch(lookUp("native"));
  if (native && lookUp("api").value === "anthropic") {
    const advice = "Remove --native, or use an OpenAI-compatible gateway.";
    throw new UsageError(`--native does not speak Anthropic's API. ${advice}`);
  }
  const rewrite = Boolean(given.rewrite);
  if (rewrite && native) {
    const advice = "Remove --native, or set TAGLOOP_NATIVE=0.";
    throw new UsageError(`--rewrite asks for a code block, not for function calls. ${advice}`);
  }
  // A rewrite that fails the check is rolled back, so --rewrite alone makes one attempt.
  const attempts = toCount(lookUp("attempts")) ?? (rewrite ? 1 : undefined);
  const flag = rewrite ? "--rewrite" : "--attempts";
  if (attempts && (!isOneTurn || !lookUp("verify").value || given["read-only"])) {
    throw new UsageError(`${flag} needs -p and --verify, and cannot be used with --read-only.`);
  }
  if (attempts && (given.continue || given.resume)) {
    throw new UsageError(`${flag} cannot go on with a session. Remove --continue or --resume.`);
  }
  const timeout = lookUp("timeout");
  return {
    native,
    attempts,
    rewrite,
    memory: toSwitch(lookUp("memory")),
    subagents: Boolean(given.subagents),
    mcp: (given.mcp ?? []).map(String),
    mcpStartSeconds: timeout.place === "default" ? MCP_START_SECONDS : Number(timeout.value),
    allowTool: (given["allow-tool"] ?? []).map(String),
  };
}

// The settings go in environment variables, because other users can see a process's flags with ps.
export function environmentForSubagent(
  { endpoint, home, maxSteps, native }: Inherited,
  session: string,
) {
  const others = Object.entries(process.env).filter(([name]) => !OUR_VARIABLE.test(name));
  const body = { ...endpoint.options, tools: native ? undefined : endpoint.options.tools };
  return {
    ...Object.fromEntries(others),
    [SUBAGENT_VARIABLE]: session,
    OPENAI_BASE_URL: endpoint.url("").href,
    OPENAI_API_KEY: endpoint.key,
    OPENAI_MODEL: endpoint.model,
    TAGLOOP_API: endpoint.api,
    TAGLOOP_BODY: JSON.stringify(body), // This includes the effort and the temperature.
    TAGLOOP_CONTEXT_WINDOW: String(endpoint.windowTokens),
    TAGLOOP_HOME: home,
    TAGLOOP_MAX_STEPS: String(maxSteps),
    TAGLOOP_TIMEOUT: String(endpoint.timeoutSeconds),
  };
}
