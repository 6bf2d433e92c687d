// Picks the settings that the session log records.
import { effortOf } from "../wire/index.ts";
import type { Settings } from "./read.ts";

// The URL's query and --body are left out, since either may contain a secret.
export function describeSettings(settings: Settings): Record<string, unknown> {
  const { model, api, url, options } = settings.endpoint;
  const { maxSteps, contextWindow, yes, allow, allowPrefix, allowTool, readOnly } = settings;
  const { sandbox, verify, protect, native, mcp, subagents, attempts } = settings;
  const effort = effortOf(options);
  return {
    ...{ model, api, host: url("").host, temperature: options.temperature, effort },
    ...{ maxSteps, contextWindow, yes, allow, allowPrefix, allowTool, readOnly },
    ...{ sandbox, verify, protect, native, mcp, subagents, attempts },
    ...{ rewrite: settings.rewrite || undefined, memory: settings.memory || undefined },
  };
}
