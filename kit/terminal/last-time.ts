// Tells the user how the settings of a resumed session differ from those of its last request.
import { describeSettings, type Settings } from "../settings/index.ts";

const LABELS: Record<string, string> = { readOnly: "plan mode", host: "the server" };

export function differencesFrom(last: Record<string, unknown>, settings: Settings): string {
  const differences: string[] = [];
  for (const [name, value] of Object.entries(describeSettings(settings))) {
    const [then, now] = [last[name], value].map(inWords);
    if (then !== now)
      differences.push(`${LABELS[name] ?? flagOf(name)} was ${then}, and is ${now}`);
  }
  return differences.length > 0 ? `Different from last time: ${differences.join("; ")}.` : "";
}

function flagOf(name: string): string {
  return `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.join(", ") || "off";
  if (value === true || (value && typeof value === "object")) return "on";
  return value || value === 0 ? String(value) : "off";
}
