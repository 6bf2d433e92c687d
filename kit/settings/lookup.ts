// Looks for a setting in the flags, then the environment, then the settings file, then defaults.
import { UsageError } from "../turn/index.ts";
import type { SettingsFile } from "./file.ts";
import { FLAGS, type Flag, type Given } from "./flags.ts";

// `source` tells the user where the value came from, as in "OPENAI_MODEL in the environment".
export type Setting = {
  value: string;
  place: "flag" | "environment" | "file" | "provider" | "default";
  source: string;
};

// `otherVariable` is read instead of the flag's usual environment variable.
export type LookUp = (name: string, otherVariable?: string) => Setting;

export function createLookUp(flags: Flag[], given: Given, file: SettingsFile): LookUp {
  return (name, otherVariable) => {
    const flag = flags.find((flag) => flag.name === name);
    if (!flag) {
      // If the program does not accept a flag, it ignores that flag's environment variable too.
      const fallback = FLAGS.find((flag) => flag.name === name)?.fallback;
      return { value: fallback ?? "", place: "default", source: `--${name}` };
    }
    const variable = otherVariable ?? flag.variable ?? "";
    const typed = String(given[name]?.at(-1) ?? "");
    if (typed) return { value: typed, place: "flag", source: `--${name}` };
    const exported = process.env[variable]?.trim();
    if (exported) {
      return { value: exported, place: "environment", source: `${variable} in the environment` };
    }
    const stored = file.values[variable]?.trim();
    if (stored) return { value: stored, place: "file", source: `${variable} in ${file.path}` };
    return { value: flag.fallback ?? "", place: "default", source: `--${name} or ${variable}` };
  };
}

export function toCount({ value, source }: Setting): number | undefined {
  if (!value) return undefined;
  if (/^[1-9]\d*$/.test(value)) return Number(value);
  throw new UsageError(`${source} must be a whole number above 0, not "${value}".`);
}

export function toNumber({ value, source }: Setting): number | undefined {
  if (!value) return undefined;
  if (/^\d*\.?\d+$/.test(value)) return Number(value);
  throw new UsageError(`${source} must be a number, 0 or more, not "${value}".`);
}

// An unknown value is an error, so that a typo in TAGLOOP_SANDBOX cannot turn the sandbox off.
export function toSwitch({ value, source }: Setting): boolean {
  if (/^(1|true|yes|on)$/i.test(value)) return true;
  if (/^(0|false|no|off)?$/i.test(value)) return false;
  throw new UsageError(`${source} must be 1 or 0, not "${value}".`);
}
