// Lists a folder's files without git, leaving out those that its .gitignore files match.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isInside } from "../guard/index.ts";
import { globToPattern } from "./glob.ts";

type Rule = { folder: string; pattern: RegExp; ignores: boolean };

// `names` are relative to the starting folder. `unread` lists the folders that we could not read,
// or that we skipped after reaching `maxFiles`.
type Walk = { names: string[]; ignored: string[]; unread: string[] };

const ALWAYS_LEFT_OUT = [".git", "node_modules"];

// With `skipped`, only those names are left out, and .gitignore files are not read.
export function walk(root: string, start: string, maxFiles: number, skipped?: string[]): Walk {
  const found: Walk = { names: [], ignored: [], unread: [] };
  // A caller that names an ignored folder wants its files, so we drop its parents' rules.
  const above = rulesAbove(root, start);
  const isNamedToBeSeen =
    isIgnored(above, start, true) || isIgnored(above, join(start, "any-file"), false);
  const waiting = [{ folder: start, prefix: "", above: isNamedToBeSeen ? [] : above }];
  for (const { folder, prefix, above } of waiting) {
    if (found.names.length >= maxFiles) {
      found.unread.push(prefix);
      continue;
    }
    const rules = skipped ? [] : [...above, ...readRules(folder)];
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        const name = prefix + entry.name;
        const isFolder = entry.isDirectory(); // This is false for a symlink, so we follow none.
        if ((skipped ?? ALWAYS_LEFT_OUT).includes(entry.name) || isIgnored(rules, path, isFolder)) {
          found.ignored.push(isFolder ? `${name}/` : name);
        } else if (isFolder) {
          waiting.push({ folder: path, prefix: `${name}/`, above: rules });
        } else {
          found.names.push(name);
        }
      }
    } catch {
      found.unread.push(prefix || ".");
    }
  }
  return found;
}

function isIgnored(rules: Rule[], path: string, isFolder: boolean): boolean {
  const slash = isFolder ? "/" : "";
  const rule = rules.findLast(({ folder, pattern }) =>
    pattern.test(relative(folder, path) + slash),
  );
  return rule?.ignores ?? false;
}

function rulesAbove(root: string, folder: string): Rule[] {
  if (folder === root || !isInside(root, folder)) return [];
  return [...rulesAbove(root, dirname(folder)), ...readRules(dirname(folder))];
}

function readRules(folder: string): Rule[] {
  const path = join(folder, ".gitignore");
  const rules: Rule[] = [];
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return [];
    for (const line of readFileSync(path, "utf8").split("\n")) {
      const glob = line.trim();
      if (glob === "" || glob.startsWith("#")) continue;
      const pattern = globToPattern(glob.replace(/^!/, ""));
      rules.push({ folder, pattern, ignores: !glob.startsWith("!") });
    }
  } catch {
    // With an unreadable file or a malformed rule, we only list more than we need to.
  }
  return rules;
}
