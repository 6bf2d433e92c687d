// The search tool: grep and ls in one, free to use because it cannot change anything.
import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { createContext, Script } from "node:vm";
import { OBSERVATION_BYTES } from "../clip.ts";
import { readFromLine } from "../files/page.ts";
import { expectFile } from "../files/text.ts";
import { walk } from "../files/walk.ts";
import type { Tool } from "../tool.ts";
import { permitRead, type Workspace } from "../workspace.ts";

const SEARCH_MS = 7000;
const FILE_MS = 2000;
const FILE_BYTES = 16 * 1024 * 1024;
const LINE_CHARS = 300;

export function search(workspace: Workspace): Tool {
  return {
    name: "search",
    description: "Find lines that match a regular expression. With no pattern, list the files.",
    parameters: ["pattern?", "path?"],
    readOnly: true,
    async run({ pattern, path = "." }, signal) {
      const match = pattern ? createMatcher(new RegExp(pattern), signal) : undefined;
      const start = await permitRead(workspace, path, signal);
      const isFolder = statSync(start).isDirectory();
      if (!isFolder) expectFile(start);
      const deadline = Date.now() + SEARCH_MS;
      let found = "";
      for (const file of isFolder ? walk(workspace.root, start) : [start]) {
        await breathe(); // lets Ctrl+C in
        signal.throwIfAborted();
        if (Date.now() > deadline) return `${found}[Out of time. Give a narrower path.]`;
        const name = relative(workspace.root, file);
        for (const hit of match ? await match(file) : [""]) {
          found += `${name}${hit}\n`;
          const full = Buffer.byteLength(found) > OBSERVATION_BYTES - 4 * LINE_CHARS;
          if (full) return `${found}[Cut here. Give a narrower pattern or path.]`;
        }
      }
      return found || (match ? "(no matches)" : "(no files)");
    },
  };
}

// A pattern such as (a+)+$ can run for years, and only vm's timeout can stop one in mid-match.
function createMatcher(pattern: RegExp, signal: AbortSignal): (file: string) => Promise<string[]> {
  const context = createContext();
  const script = new Script("job()");
  return async (file) => {
    const isText = await readFromLine(file, 1, signal).catch(() => false);
    if (!isText) return [];
    if (statSync(file).size > FILE_BYTES) return [": too large to search here. Use grep in bash."];
    const text = new TextDecoder().decode(readFileSync(file));
    const lines = text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
    context.job = () =>
      lines.flatMap((line, i) => {
        const at = line.search(pattern);
        return at < 0 ? [] : `:${i + 1}:${around(line, at)}`;
      });
    try {
      return script.runInContext(context, { timeout: FILE_MS });
    } catch {
      throw new Error(`The pattern took too long on ${file}. Use a simpler one.`);
    }
  };
}

function around(line: string, at: number): string {
  if (line.length <= LINE_CHARS) return line;
  const part = line.slice(Math.max(0, at - LINE_CHARS / 2), at + LINE_CHARS / 2);
  return `${part.replace(/\p{Surrogate}/gu, "")} [a long line, cut]`;
}
