// The search tool works like grep and ls. It changes nothing, so it rarely needs approval.
import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import * as files from "../files/index.ts";
import { isSecret, type Permit, ratePath } from "../guard/index.ts";
import { Refusal, type Tool } from "../protocol/index.ts";
import { nameSome } from "../turn/index.ts";
import { BINARY, type Findings, type Scope as GrepScope, grep, NOT_ON_DISK } from "./grep.ts";
import { describeListing } from "./listing.ts";
import { hintFor, readPattern } from "./pattern.ts";

type Scope = GrepScope & files.Listing & { isOneFile: boolean };

const MAX_CONTEXT_LINES = 100;

export function search(workspace: files.Workspace, permit: Permit): Tool {
  return {
    name: "search",
    description: `Find lines that match a regular expression. With no pattern, list the files. \
Optional: path, as src or **/*.js; context, in lines.`,
    example: '<action tool="search"><pattern>REGEX</pattern></action>',
    parameters: ["pattern?", "path?", "context?"],
    kinds: { pattern: "text", path: "file", context: "word" },
    readOnly: true,
    async run({ pattern, path, context = "" }, signal) {
      if (!/^\d*$/.test(context) || Number(context) > MAX_CONTEXT_LINES) {
        throw new Refusal(`context must be a whole number of lines, up to ${MAX_CONTEXT_LINES}.`);
      }
      const expression = pattern?.trim() ? readPattern(pattern.trim()) : undefined;
      const scope = await findScope(workspace, path || ".", permit, signal);
      // Secret files such as .env are skipped, unless `path` named one and it was approved above.
      const secrets = scope.isOneFile ? [] : scope.names.filter(isSecret);
      const names = scope.names.filter((name) => !secrets.includes(name));
      if (!expression)
        return describeListing(scope.folder, scope.prefix, names) || noFiles(scope, secrets);

      const findings = await grep(expression, { ...scope, names }, Number(context), signal);
      if (!findings.text) return noMatches(scope, findings, secrets) + hintFor(pattern);
      // When there are matches, skipped binary files and deleted files are not worth mentioning.
      findings.skipped.delete(BINARY);
      findings.skipped.delete(NOT_ON_DISK);
      return findings.text + notSearched(scope, findings.skipped).join("\n");
    },
  };
}

async function findScope(
  workspace: files.Workspace,
  path: string,
  permit: Permit,
  signal: AbortSignal,
): Promise<Scope> {
  const isGlob = files.isGlob(path) && !fs.existsSync(workspace.locate(path).real);
  const glob = isGlob ? files.splitGlob(path) : undefined;
  const start = workspace.locate(glob?.folder ?? path);
  await permit(ratePath(start, "Read"), signal);
  if (!fs.statSync(start.real, { throwIfNoEntry: false })?.isDirectory()) {
    files.expectReadable(start);
    const name = basename(start.real);
    const prefix = start.shown.slice(0, -name.length);
    const folder = dirname(start.real);
    return { folder, prefix, names: [name], leftOut: () => [], isOneFile: true };
  }
  const { names, leftOut } = files.listFiles(workspace.root, start.real);
  const prefix = start.shown === "." ? "" : join(start.shown, "/");
  const matching = glob ? names.filter(glob.matches) : names;
  return { folder: start.real, prefix, names: matching, leftOut, isOneFile: false };
}

// The result is "(no matches)" only if every file was read. Otherwise it lists the skipped files.
function noMatches(scope: Scope, { searched, skipped }: Findings, secrets: string[]): string {
  const gaps = new Map([...skipped, ...unlisted(scope, secrets)]);
  const notes = notSearched(scope, gaps);
  if (notes.length === 0 && searched > 0) return "(no matches)";
  const headline =
    searched > 0 ? `Not in the ${searched} files searched.` : "No file was searched.";
  return [headline, ...notes].join("\n");
}

function noFiles(scope: Scope, secrets: string[]): string {
  return ["(no files)", ...notSearched(scope, unlisted(scope, secrets))].join("\n");
}

function unlisted(scope: Scope, secrets: string[]): Map<string, string[]> {
  const ignored = scope.leftOut().filter((name) => name !== ".git/");
  return new Map([
    ["may hold secrets", secrets],
    ["ignored, unless given as path", ignored],
  ]);
}

function notSearched({ prefix }: Scope, gaps: Map<string, string[]>): string[] {
  const notes: string[] = [];
  for (const [reason, names] of gaps) {
    if (names.length === 0) continue;
    notes.push(`[Not searched (${reason}): ${nameSome(names.map((name) => prefix + name))}]`);
  }
  return notes;
}
