// Lists the sessions that began in a workspace, the newest first. Those of subagents are left out.
import fs from "node:fs";
import { basename, join } from "node:path";
import { readHeader } from "./log.ts";

export function sessionsIn(folder: string, workspace: string) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
  const sessions: { id: string; title: string; changedAt: number }[] = [];
  for (const name of names.filter((name) => name.endsWith(".jsonl"))) {
    const header = readHeader(join(folder, name));
    if (header?.workspace !== workspace || header.isSubagent) continue;
    const changedAt = fs.statSync(join(folder, name)).mtimeMs;
    sessions.push({ id: basename(name, ".jsonl"), title: header.title, changedAt });
  }
  return sessions.sort((a, b) => b.changedAt - a.changedAt);
}
