// Finds each setting: a flag outranks the environment, then the settings file, then the default.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import dotenv from "dotenv";
import { FLAGS, type Flag, parseFlags, UsageError } from "./flags.ts";

export type Settings = ReturnType<typeof loadSettings>;

export function loadSettings(args: string[]) {
  const flags = parseFlags(args);
  const home = resolve(process.env.TAGLOOP_HOME || join(homedir(), ".tagloop"));
  // Never the current folder's .env: a stranger's project could send our key elsewhere.
  const usual = [fileURLToPath(new URL("../.env", import.meta.url)), join(home, ".env")];
  const path = String(flags.config?.at(-1) || usual.find(existsSync) || "");
  const file = path ? dotenv.parse(readText(path)) : {};

  function find(flag: Flag, variable = FLAGS[flag][1]): { value: string; source: string } {
    const places = [
      { value: String(flags[flag]?.at(-1) ?? ""), source: `--${flag}` },
      { value: process.env[variable]?.trim() ?? "", source: `${variable} in the environment` },
      { value: file[variable]?.trim() ?? "", source: `${variable} in ${path}` },
    ];
    const fallback = { value: FLAGS[flag][3] ?? "", source: `--${flag} or ${variable}` };
    return places.find((place) => place.value) ?? fallback;
  }

  function number(flag: Flag): number | undefined {
    const { value, source } = find(flag);
    const whole = FLAGS[flag][0] === "COUNT";
    if ((whole ? /^[1-9]\d*$/ : /^\d*\.?\d+$/).test(value)) return Number(value);
    const kind = whole ? "a whole number above 0" : "a number, 0 or more";
    if (value) throw new UsageError(`${source} must be ${kind}, not "${value}".`);
  }

  return { flags, home, find, number };
}

export function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    // PowerShell's > writes UTF-16, which dotenv would read as an empty file.
    const utf16 = bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-16le";
    return new TextDecoder(bytes.includes(0) ? utf16 : "utf-8").decode(bytes);
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}
