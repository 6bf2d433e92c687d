// The table of providers. A row's address and key belong together, so only a flag can part them.
import { type Flag, UsageError } from "./flags.ts";
import type { Settings } from "./settings.ts";

export const PROVIDERS: Record<string, [url: string, keyVariable: string, api: string]> = {
  openai: ["https://api.openai.com/v1", "OPENAI_API_KEY", "openai"],
  anthropic: ["https://api.anthropic.com", "ANTHROPIC_API_KEY", "anthropic"],
  deepseek: ["https://api.deepseek.com", "DEEPSEEK_API_KEY", "openai"],
  openrouter: ["https://openrouter.ai/api/v1", "OPENROUTER_API_KEY", "openai"],
  groq: ["https://api.groq.com/openai/v1", "GROQ_API_KEY", "openai"],
  gemini: ["https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY", "openai"],
  kimi: ["https://api.moonshot.ai/v1", "MOONSHOT_API_KEY", "openai"],
  ollama: ["http://127.0.0.1:11434/v1", "OLLAMA_API_KEY", "openai"],
  llamacpp: ["http://127.0.0.1:8080/v1", "LLAMA_API_KEY", "openai"],
  lmstudio: ["http://127.0.0.1:1234/v1", "LMSTUDIO_API_KEY", "openai"],
};

// The same settings, with the chosen row in place of the OPENAI_ variables.
export function withProvider(settings: Settings): Settings {
  const { value: name, source } = settings.find("provider");
  if (!name) return settings;
  if (!Object.hasOwn(PROVIDERS, name)) {
    throw new UsageError(`${source} must be one of ${Object.keys(PROVIDERS).join(", ")}.`);
  }
  const [url, keyVariable, api] = PROVIDERS[name];
  const row: Partial<Record<Flag, string>> = { "base-url": url, api };
  function find(flag: Flag) {
    const found = settings.find(flag, flag === "api-key" ? keyVariable : undefined);
    return found.source === `--${flag}` || !row[flag] ? found : { value: row[flag], source };
  }
  return { ...settings, find };
}
