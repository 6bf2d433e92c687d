// Stores the command prefixes and MCP tools that the user approves with /allow. The file is in our
// home folder, because a file in the project would let an untrusted repository approve itself.
import fs from "node:fs";
import { join } from "node:path";
import { readText, withLock } from "../settings/index.ts";
import type { Listener } from "../turn/index.ts";
import { readPrefix } from "./chain.ts";

type Stored = { version: number; workspaces: Record<string, string[]> };

const VERSION = 1;
const ALL_IN_QUOTES = /^(["'])([^"']*)\1$/; // /allow "npm test" means /allow npm test.

export function openSaved(home: string, root: string, show: Listener) {
  const path = join(home, "approvals.json");

  // The file is read every time, so that changes by another running session are seen and kept.
  function load(): Stored {
    if (!fs.existsSync(path)) return { version: VERSION, workspaces: {} };
    try {
      const stored = JSON.parse(readText(path));
      if (stored.version !== VERSION) throw new Error(`Its version is not ${VERSION}.`);
      const isList = (list: unknown) => Array.isArray(list) && list.every((p) => p === String(p));
      if (!Object.values(stored.workspaces).every(isList)) throw new Error("It is damaged.");
      return stored;
    } catch (error) {
      throw new Error(`Cannot use ${path}. ${(error as Error).message} Fix or delete the file.`);
    }
  }

  const list = () => load().workspaces[root] ?? [];

  // The lock stops two processes from reading the same list, and each saving only its own entry.
  function update(change: () => string[]): Promise<void> {
    return withLock(join(home, "locks"), "approvals", () => {
      const stored = load();
      stored.workspaces[root] = change();
      const temporary = `${path}.${process.pid}`;
      fs.writeFileSync(temporary, `${JSON.stringify(stored, null, 2)}\n`, { mode: 0o600 });
      fs.renameSync(temporary, path);
    });
  }

  function describe(): string {
    if (list().length === 0) return "No approval is saved here. /allow WORDS saves one.";
    return `Allowed here: ${list().join(", ")}. /revoke WORDS removes one.`;
  }

  const allBut = (prefix: string) =>
    list().filter((other) => readPrefix(other).join("\0") !== readPrefix(prefix).join("\0"));

  async function allow(_signal: AbortSignal, typed: string): Promise<string> {
    const prefix = typed.replace(ALL_IN_QUOTES, "$2");
    if (!prefix) return describe();
    if (readPrefix(prefix).length === 0) {
      throw new Error("/allow takes the first words of one command, or an MCP tool's name.");
    }
    await update(() => [...allBut(prefix), prefix]);
    return describe();
  }

  async function revoke(_signal: AbortSignal, typed: string): Promise<string> {
    const prefix = typed.replace(ALL_IN_QUOTES, "$2");
    const isSaved = allBut(prefix).length < list().length;
    if (!isSaved) throw new Error(`That is not saved. ${describe()}`);
    await update(() => allBut(prefix));
    return describe();
  }

  // An unreadable file approves nothing. The user sees the reason at start-up and from /allow.
  function entries(onError?: (text: string) => void): string[] {
    try {
      return list();
    } catch (error) {
      onError?.((error as Error).message);
      return [];
    }
  }

  const notice = (text: string) => show({ type: "notice", text });
  if (entries(notice).length > 0) notice(describe());

  const commands = [
    {
      name: "/allow WORDS",
      help: "always approve a command prefix or MCP tool; /allow alone lists the approvals",
      run: allow,
    },
    { name: "/revoke WORDS", help: "remove what /allow saved", run: revoke },
  ];
  return { entries, commands };
}
