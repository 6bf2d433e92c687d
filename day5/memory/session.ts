// A session: writes each event to the log, and keeps the view in step with it.
import fs from "node:fs";
import { join } from "node:path";
import type { Event } from "../events.ts";
import { UsageError } from "../flags.ts";
import { lock } from "./lock.ts";
import { type Log, openLog, readHeader, readLog, VERSION } from "./log.ts";
import { advance, emptyView } from "./view.ts";

export type Session = ReturnType<typeof createSession>;

const UNLOGGED = ["text", "reasoning", "notice"]; // only for the screen
const TITLE_CHARS = 60;
const LISTED = 20;

export function createSession(home: string, workspace: string) {
  const folder = join(home, "sessions");
  const pathOf = (id: string) => join(folder, `${id}.jsonl`);
  const session = { id: "", view: emptyView(), record, resume, reset, list };
  let log: Log | undefined;
  let unlock: (() => void) | undefined;
  process.on("exit", () => unlock?.());

  function record(event: Event): void {
    if (UNLOGGED.includes(event.type)) return;
    try {
      if (!session.id && event.type === "task") begin(event.text);
      if (session.id) log ??= openLog(pathOf(session.id));
      log?.append(event);
    } catch (error) {
      if (event.type === "end") return; // nothing follows it, and its outcome must still be shown
      throw new Error(`Stopped: cannot write the log in ${folder}. ${(error as Error).message}`);
    }
    advance(session.view, event);
  }

  // Only a first task makes a log, so --continue never finds an empty one.
  function begin(task: string): void {
    reset();
    const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
    const id = `${time}-${process.pid}${Math.random().toString(36).slice(2, 5)}`;
    const title = task.slice(0, TITLE_CHARS).split("\n")[0];
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    unlock = lock(join(home, "locks"), id);
    log = openLog(pathOf(id));
    log.append({ type: "session", version: VERSION, workspace, title });
    session.id = id;
  }

  // With no id, resumes this workspace's latest.
  function resume(given: string, warn: (text: string) => void): void {
    const id = given || list()[0]?.id;
    if (!id) throw new UsageError(`There is no session to continue in ${workspace}.`);
    if (!/^[\w-]+$/.test(id) || !fs.existsSync(pathOf(id))) {
      throw new UsageError(`There is no session ${id} in ${folder}. /sessions lists them.`);
    }
    unlock = lock(join(home, "locks"), id);
    for (const event of readLog(pathOf(id), warn)) advance(session.view, event);
    const was = readHeader(pathOf(id))?.workspace;
    if (was !== workspace) warn(`This session began in ${was}. It goes on in ${workspace}.`);
    session.id = id;
  }

  function reset(): void {
    log?.close();
    unlock?.();
    log = unlock = undefined;
    session.id = "";
    session.view = emptyView();
  }

  function list(): { id: string; title: string }[] {
    const names = fs.existsSync(folder) ? fs.readdirSync(folder) : [];
    const logs = names
      .filter((name) => name.endsWith(".jsonl"))
      .map((name) => {
        const path = join(folder, name);
        return {
          ...readHeader(path),
          id: name.replace(".jsonl", ""),
          time: fs.statSync(path).mtimeMs,
        };
      });
    const mine = logs.filter((log) => log.workspace === workspace).sort((a, b) => b.time - a.time);
    return mine.slice(0, LISTED).map(({ id, title = "" }) => ({ id, title }));
  }

  return session;
}
