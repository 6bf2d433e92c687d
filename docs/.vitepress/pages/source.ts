// Makes a page for a source file or a folder, so that a link to it opens within the website.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import { ROOT } from "../../../lab/harness/course.ts";

const FRONTMATTER = `---
search: false
aside: false
prev: false
next: false
pageClass: wide-page
---`;
const SYNTAX: Record<string, string> = {
  ".ts": "ts",
  ".tsx": "tsx",
  ".js": "js",
  ".json": "json",
  ".jsonl": "json",
  ".md": "md",
  ".patch": "diff",
  ".yml": "yaml",
};
// A .env file contains an API key, so it must never be published, even if a page links to it.
const PRIVATE = /(^|\/)(\.\.|\.env|\.git|node_modules|dist|generated|cache)(\/|$)/;

export function isPublic(path: string): boolean {
  return !PRIVATE.test(path);
}

// The address has no dots, because VitePress would treat a link to "agent.ts" as a download.
export function sourcePageOf(path: string): string {
  return `source/${path.replaceAll(".", "-")}.md`;
}

// Returns the Markdown of the page. Its links are written as if it were in the repository's root.
export function describeSource(path: string): string {
  const body = statSync(join(ROOT, path)).isDirectory() ? listFolder(path) : quoteFile(path);
  return `${FRONTMATTER}\n\n# \`${path}\`\n\n${body}\n`;
}

function listFolder(folder: string): string {
  const entries = readdirSync(join(ROOT, folder), { withFileTypes: true });
  return entries
    .filter((entry) => isPublic(entry.name))
    .map(
      (entry) => `- [\`${entry.name}${entry.isDirectory() ? "/" : ""}\`](${folder}/${entry.name})`,
    )
    .join("\n");
}

function quoteFile(path: string): string {
  const text = readFileSync(join(ROOT, path), "utf8").trimEnd();
  // The fence must be longer than any run of backticks in the file.
  const runs = text.match(/`+/g) ?? [];
  const fence = "`".repeat(Math.max(2, ...runs.map((run) => run.length)) + 1);
  return `${fence}${SYNTAX[extname(path)] ?? "text"}:line-numbers\n${text}\n${fence}`;
}
