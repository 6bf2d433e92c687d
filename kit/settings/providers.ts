// Lists the presets for --provider. Only the --base-url flag can send a preset's key elsewhere.
import { UsageError } from "../turn/index.ts";
import { STAND_IN_KEY } from "./endpoint.ts";
import type { SettingsFile } from "./file.ts";
import type { LookUp } from "./lookup.ts";

// biome-ignore format: the table has one row a line.
export const PROVIDERS = [
  { name: "openai", url: "https://api.openai.com/v1", keyVariable: "OPENAI_API_KEY", api: "openai" },
  { name: "anthropic", url: "https://api.anthropic.com", keyVariable: "ANTHROPIC_API_KEY", api: "anthropic" },
  { name: "deepseek", url: "https://api.deepseek.com", keyVariable: "DEEPSEEK_API_KEY", api: "openai" },
  { name: "openrouter", url: "https://openrouter.ai/api/v1", keyVariable: "OPENROUTER_API_KEY", api: "openai" },
  { name: "groq", url: "https://api.groq.com/openai/v1", keyVariable: "GROQ_API_KEY", api: "openai" },
  { name: "gemini", url: "https://generativelanguage.googleapis.com/v1beta/openai", keyVariable: "GEMINI_API_KEY", api: "openai" },
  { name: "kimi", url: "https://api.moonshot.ai/v1", keyVariable: "MOONSHOT_API_KEY", api: "openai" },
  { name: "ollama", url: "http://127.0.0.1:11434/v1", keyVariable: "OLLAMA_API_KEY", api: "openai" },
  { name: "llamacpp", url: "http://127.0.0.1:8080/v1", keyVariable: "LLAMA_API_KEY", api: "openai" },
  { name: "lmstudio", url: "http://127.0.0.1:1234/v1", keyVariable: "LMSTUDIO_API_KEY", api: "openai" },
];

// Returns a `LookUp` that uses the chosen provider's URL, API format and key variable.
export function withProvider(lookUp: LookUp): LookUp {
  const { value: chosen, source } = lookUp("provider");
  if (!chosen) return lookUp;
  const provider = PROVIDERS.find(({ name }) => name === chosen);
  if (!provider) {
    const names = PROVIDERS.map(({ name }) => name);
    throw new UsageError(`${source} must be one of ${names.join(", ")}.`);
  }
  return (name) => {
    if (name === "api-key") return lookUp(name, provider.keyVariable);
    const setting = lookUp(name);
    if (setting.place === "flag") return setting;
    if (name === "base-url") return { value: provider.url, place: "provider", source };
    if (name === "api") return { value: provider.api, place: "provider", source };
    return setting;
  };
}

// Returns the keys of all providers, even unused ones, so that every key can be masked.
export function findKeys(file: SettingsFile): string[] {
  const keys = PROVIDERS.flatMap(({ keyVariable }) => [
    process.env[keyVariable],
    file.values[keyVariable],
  ]);
  return keys.map((key = "") => key.trim()).filter((key) => !STAND_IN_KEY.test(key));
}
