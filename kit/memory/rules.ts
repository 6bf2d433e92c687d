// Finds and reads the project's instructions for agents ("rules"): AGENTS.md or CLAUDE.md.
import { existsSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { fullPath, showPath, type Workspace, wordsIn } from "../files/index.ts";
import { isInside } from "../guard/index.ts";
import { type Action, argsOf, clip, findTool, type Tool, valuesOfKind } from "../protocol/index.ts";
import { fairShare } from "./shares.ts";
import { type Notice, readUnasked } from "./unasked.ts";

export type Rules = { path: string; text: string };

const CODE = /^[ \t]*(```|~~~).*?^[ \t]*\1|`[^`\n]+`/gms;
const IMPORT = /(?<=^|[\s(])@\S*[^\s.,;:)]/g; // As in "See @docs/style.md."
const MAX_FILES = 20;
export const MAX_RULES_BYTES = 32_000;

// Returns a folder's rules file, if it has one, followed by every file that is imported with @path.
export function readRules(workspace: Workspace, folder: string, within: string, notice: Notice) {
  const name = existsSync(join(folder, "AGENTS.md")) ? "AGENTS.md" : "CLAUDE.md";
  const paths = new Set([join(folder, name)]);
  const rules: Rules[] = [];
  for (const path of paths) {
    const text = readUnasked(workspace, path, within, notice);
    if (!text) continue;
    if (rules.length === MAX_FILES) {
      notice(`Left out ${path}, and all after it: ${name} can load at most ${MAX_FILES} files.`);
      break;
    }
    rules.push({ path: showPath(workspace.root, path), text });
    for (const word of text.replace(CODE, "").match(IMPORT) ?? []) {
      paths.add(fullPath(dirname(path), word.slice(1)));
    }
  }
  return rules;
}

// The rules of two folders may import the same file.
export function withoutRepeats(rules: Rules[]): Rules[] {
  return [...new Map(rules.map((file) => [file.path, file])).values()];
}

// Returns every folder from `top` down to `bottom`, both included.
export function foldersDown(top: string, bottom: string): string[] {
  if (bottom === top || !isInside(top, bottom)) return [bottom];
  return [...foldersDown(top, dirname(bottom)), bottom];
}

// Returns the subfolders on the way to each path in an action: src and src/lib for src/lib/a.js.
export function foldersTouchedBy(action: Action, tools: Tool[], workspace: Workspace): string[] {
  const tool = findTool(tools, action.tool);
  const args = argsOf(action, tools);
  // For an unknown tool we cannot tell which arguments are paths, so every word is tried.
  const commands = tool ? valuesOfKind("shell", args, tool) : Object.values(args).map(String);
  const named = [...valuesOfKind("file", args, tool), ...commands.flatMap(wordsIn)];
  const folders = new Set<string>();
  for (const name of named) {
    try {
      const { real, where } = workspace.locate(name);
      if (where !== "inside") continue;
      const isFolder = statSync(real, { throwIfNoEntry: false })?.isDirectory();
      const below = foldersDown(workspace.root, isFolder ? real : dirname(real)).slice(1);
      // A dependency's AGENTS.md is meant for its own developers, so it is ignored.
      if (!below.some((folder) => folder.endsWith("/node_modules"))) {
        for (const folder of below) folders.add(folder);
      }
    } catch {
      // That word cannot be a path.
    }
  }
  return [...folders];
}

export function shareOutRules(rules: Rules[], maxBytes: number, notice: Notice): Rules[] {
  const share = fairShare(rules, maxBytes);
  const reason = maxBytes < MAX_RULES_BYTES ? "a sixth of --context-window" : "with any model";
  const limit = `All rules together may use ${Math.floor(maxBytes)} bytes (${reason}).`;
  return rules.map(({ path, text }) => {
    const kept = clip(text, share, "read_file can show them.");
    if (kept !== text) notice(`${path} is too long, so its middle is left out. ${limit}`);
    return { path, text: kept };
  });
}
