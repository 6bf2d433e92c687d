// Finds and reads tagloop's own files: the settings file (.env) and package.json.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import dotenv from "dotenv";
import { UsageError } from "../turn/index.ts";

export type SettingsFile = { path: string; values: Record<string, string> };

// This also works for the installed command, whose bundle is two folders below the package too.
const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));

export function findHome(): string {
  return resolve(process.env.TAGLOOP_HOME || join(homedir(), ".tagloop"));
}

// The workspace's .env is never read: an untrusted project could send the API key to its own URL.
export function readSettingsFile(named: string): SettingsFile {
  const usual = [join(PACKAGE, ".env"), join(findHome(), ".env")];
  const path = named || usual.find(existsSync);
  if (!path) return { path: "", values: {} };
  return { path, values: dotenv.parse(readText(path)) };
}

export function readVersion(): string {
  return JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8")).version;
}

export function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}

// PowerShell's > writes UTF-16, which dotenv would read as an empty file.
function encodingOf(bytes: Buffer): string {
  if (!bytes.includes(0)) return "utf-8";
  return bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-16le";
}
