// Lists the sessions of a workspace, the newest first. Those of subagents are left out.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { basename, join } from "node:path";
import { readHeader } from "./log.ts";

export function sessionsIn(folder: string, workspace: string) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  const moved = new Set(names.filter((name) => name.endsWith(".moved")));
  const sessions: { id: string; title: string; changedAt: number }[] = [];
  for (const name of names.filter((name) => name.endsWith(".jsonl"))) {
    const header = readHeader(join(folder, name));
    const id = basename(name, ".jsonl");
    if (!header || header.isSubagent) continue;
    if (header.workspace !== workspace && !moved.has(markerOf(id, workspace))) continue;
    const changedAt = fs.statSync(join(folder, name)).mtimeMs;
    sessions.push({ id, title: header.title, changedAt });
  }
  return sessions.sort((a, b) => b.changedAt - a.changedAt);
}

// A log's header names the workspace where it began, and is never rewritten. So if a session is
// resumed somewhere else, as after a project is renamed, a small file beside the log records that.
export function noteMove(folder: string, id: string, workspace: string): void {
  const text = `${JSON.stringify({ version: 1, workspace })}\n`;
  fs.writeFileSync(join(folder, markerOf(id, workspace)), text, { mode: 0o600 });
}

function markerOf(id: string, workspace: string): string {
  return `${id}.${createHash("sha1").update(workspace).digest("hex").slice(0, 12)}.moved`;
}
