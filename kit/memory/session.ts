// Creates, resumes and closes a session. Each session is one log file, locked while it is open.
import fs from "node:fs";
import { join } from "node:path";
import { cleanUpAtExit } from "../files/index.ts";
import { lock, SUBAGENT_VARIABLE } from "../settings/index.ts";
import { type Event, type Listener, UsageError } from "../turn/index.ts";
import * as wire from "../wire/index.ts";
import { openLedger } from "./ledger.ts";
import { noteMove, sessionsIn } from "./listing.ts";
import * as log from "./log.ts";
import { replay } from "./recap.ts";

type Append = (descriptor: number) => void;

const TITLE_CHARS = 60;
const LISTED_SESSIONS = 20;
// These events report what has already happened, so failing to log one does not stop the turn.
const ALREADY_HAPPENED = ["end", "changed", "subagent"];
const ID = /^[\w-]+$/;

export function openSession(home: string, workspace: string, keys: string[] = []) {
  const folder = join(home, "sessions");
  const pathOf = (id: string) => join(folder, `${id}.jsonl`);
  const withoutKeys = (event: Event) => wire.withoutKeys(event, keys);
  const commands = { reopen, close, list };
  const session = { id: "", ledger: openLedger(), withLog, withoutKeys, events, ...commands };
  let descriptor: number | undefined;
  let unlock: (() => void) | undefined;
  let early: Append[] = []; // These !COMMAND events wait until the first task creates the log.
  cleanUpAtExit(() => unlock?.());

  // Calls `append` with the open log. If that fails, this throws, so that nothing happens unlogged.
  // Returns false for an event that is only displayed and never logged.
  function withLog(event: Event, append: Append): boolean {
    if (!log.isForTheLog(event)) return false;
    try {
      // The log is created by the first task, so that --continue never finds an empty session.
      if (!session.id && event.type === "task") begin(event.text);
      if (!session.id && event.type === "shell") early.push(append);
      if (!session.id) return true;
      descriptor ??= log.openForAppending(pathOf(session.id));
      for (const write of [...early.splice(0), append]) log.appendWhole(descriptor, write);
      session.ledger.add(event);
    } catch (error) {
      const reason = `Stopped: cannot write the log in ${folder}. ${(error as Error).message}`;
      if (!ALREADY_HAPPENED.includes(event.type)) throw new Error(reason);
    }
    return true;
  }

  function begin(task: string): void {
    unlock?.();
    const id = process.env[SUBAGENT_VARIABLE] || newId();
    const [title] = wire.withoutKeys(task, keys).slice(0, TITLE_CHARS).split("\n");
    const isSubagent = process.env[SUBAGENT_VARIABLE] ? true : undefined;
    const header = { type: "session", version: log.VERSION, workspace, title, isSubagent };
    const line = `${JSON.stringify({ ...header, at: Date.now() })}\n`;
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    unlock = lock(join(home, "locks"), id);
    fs.writeFileSync(pathOf(id), line, { mode: 0o600 });
    session.id = id;
  }

  // Switches to an earlier session and returns its events. On failure it throws, and the current
  // session stays open. `given` is an id, a row number from `list`, or "" for the newest session.
  function reopen(given: string, show: Listener): Iterable<Event> {
    const isRowNumber = /^\d{0,2}$/.test(given);
    const row = isRowNumber ? sessionsIn(folder, workspace)[Number(given || 1) - 1] : undefined;
    const id = row?.id ?? given;
    if (!id) throw new UsageError(`There is no session to continue in ${workspace}.`);
    if (!ID.test(id) || !fs.existsSync(pathOf(id))) {
      throw new UsageError(`There is no session ${id} in ${folder}. /sessions lists them.`);
    }
    const notice = (text: string) => show({ type: "notice", text });
    const began = log.expectHeader(pathOf(id)).workspace;
    if (id !== session.id) {
      const unlockNew = lock(join(home, "locks"), id);
      close();
      unlock = unlockNew;
      session.id = id;
    }
    notice(`Resumed session ${id}.`);
    if (began !== workspace) {
      notice(`This session began in ${began}. It continues in ${workspace}.`);
      noteMove(folder, id, workspace);
    }
    session.ledger = openLedger();
    return replay(log.readLog(pathOf(id), notice), session.ledger, show);
  }

  // Returns every event of this session, even those that a summary has replaced in the context.
  function events(): Event[] {
    return session.id ? [...log.readLog(pathOf(session.id), () => {})] : [];
  }

  // The log file stays on disk, and the next task starts a new one.
  function close(): void {
    if (descriptor !== undefined) fs.closeSync(descriptor);
    descriptor = undefined;
    unlock?.();
    unlock = undefined;
    session.id = "";
    session.ledger = openLedger();
    early = [];
  }

  function list(): string {
    const rows = sessionsIn(folder, workspace).map(({ id, title }, i) => {
      const mark = id === session.id ? "*" : " ";
      return `${mark}${String(i + 1).padStart(2)}  ${id}  ${title}`;
    });
    if (rows.length === 0) return "There are no sessions in this workspace yet.";
    return rows.slice(0, LISTED_SESSIONS).join("\n");
  }

  return session;
}

// An id looks like 20261225-093000-4321abc.
function newId(): string {
  const time = new Date().toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  return `${time}-${process.pid}${Math.random().toString(36).slice(2, 5)}`;
}
