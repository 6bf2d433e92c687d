// --memory: long-term memory. The model saves short notes, and later sessions get a list of them.
import type { Note, Workspace } from "../kit/files/index.ts";
import * as files from "../kit/files/index.ts";
import type { Permit } from "../kit/guard/index.ts";
import type { Tool } from "../kit/protocol/index.ts";
import * as protocol from "../kit/protocol/index.ts";
import type { Settings } from "../kit/settings/index.ts";
import type { Listener } from "../kit/turn/index.ts";
import * as wire from "../kit/wire/index.ts";

type Parts = { workspace: Workspace; session: { id: string }; permit: Permit; remember: Listener };
export type Notes = ReturnType<typeof openNotes>;

const MAX_NOTE_BYTES = 4000;
const MAX_INDEX_BYTES = 2000; // The list of notes is in every request, so it must stay small.
const MAX_LINE_CHARS = 120;
const NAME = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,49}$/u; // A name is a file name, so "../x" must fail.
const HEADING = `Notes that you saved in earlier sessions, each with its first line. They may be \
out of date: if a note and the user disagree, follow the user. For a whole note, read NAME.md in`;
const OFF = "Memory is off, so the model does not see these notes. --memory turns it on.";

export function openNotes(settings: Settings, { workspace, session, permit, remember }: Parts) {
  const folder = files.openNoteFolder(settings.home, workspace);
  const notice = (text: string) => remember({ type: "notice", text });
  const known = new Map<string, string>(); // This has each note's text, as this session last saw it.
  const held = new Map<string, string>(); // With --attempts, notes wait here until the run ends.
  let index = settings.memory ? load() : "";
  let indexedSession = "";

  // As with skills, the prompt gets one line for each note. The model reads the rest if it needs to.
  function load(): string {
    workspace.lend(folder.path); // read_file may now read this folder without asking.
    const notes = folder.list();
    let lines = "";
    let listed = 0;
    for (const note of notes) {
      known.set(note.name, note.text);
      const line = `\n${lineFor(note)}`;
      if (Buffer.byteLength(lines + line) > MAX_INDEX_BYTES) continue;
      lines += line;
      listed++;
    }
    const isFull = listed < notes.length;
    const more = isFull ? ` ${notes.length - listed} older ones do not fit. See /memory.` : "";
    notice(`Memory: loaded ${listed} ${listed === 1 ? "note" : "notes"}.${more}`);
    return lines ? `\n\n${HEADING} ${folder.path}${lines}` : "";
  }

  function lineFor({ name, text }: Note): string {
    const [firstLine] = wire.withoutKeys(text, settings.keys).split(/[\r\n]/, 1);
    return protocol.showInvisible(`- ${name}: ${firstLine.slice(0, MAX_LINE_CHARS)}`);
  }

  // A prompt that changed would lose the prompt cache, so we load again only for a new session.
  function forPrompt(): string {
    if (settings.memory && indexedSession && indexedSession !== session.id) index = load();
    indexedSession = session.id;
    return index;
  }

  const saveMemory: Tool = {
    name: "save_memory",
    description: `Keep a short note for later sessions in this workspace: a lasting fact, or what \
the user prefers. Put the point in its first line. The same name replaces a note; empty text removes it.`,
    example: '<action tool="save_memory"><name>NAME</name><text>TEXT</text></action>',
    parameters: ["name", "text"],
    kinds: { name: "word", text: "text" },
    leavesWorkspaceAlone: true,
    async run(args, signal) {
      const { name, text } = checked(wire.withoutKeys(args, settings.keys));
      const before = held.get(name) ?? folder.read(name);
      if (before === "" && text === "") throw new protocol.NothingToDo(`There is no note ${name}.`);
      // A wrong note would mislead every later session, so the user sees it first.
      const detail = files.diff(asFile(before), asFile(text)).text;
      const subject = folder.pathOf(name);
      await permit({ level: "ordinary", verb: "Write", subject, detail }, signal);
      if (!settings.attempts) return save({ name, text });
      held.set(name, text);
      return `The note ${name} changes when this attempt ends, unless it is rolled back.`;
    },
  };

  async function save({ name, text }: Note): Promise<string> {
    const keptAs = await folder.write({ name, text }, known.get(name) ?? "");
    known.set(name, text);
    let report = text ? `Saved the note ${name}.` : `Removed the note ${name}.`;
    if (keptAs) report += ` Somebody else had changed it, so their version is now ${keptAs}.`;
    notice(`${report}${text.replace(/^(?=.)/gm, "  ").replace(/^(?=.)/, "\n")}`);
    return report;
  }

  // attempts.ts calls this after the last attempt. It calls `dropHeld` for each rollback.
  async function saveHeld(): Promise<void> {
    for (const [name, text] of held) {
      await save({ name, text }).catch((error) =>
        notice(`${name} was not saved: ${error.message}`),
      );
    }
    held.clear();
  }

  function describe(): string {
    const lines = folder.list().map(lineFor);
    const where = `Each note is a Markdown file that you can edit or delete, in ${folder.path}`;
    if (lines.length === 0) lines.push("There are no notes yet.");
    return [...lines, settings.memory ? where : `${where}\n${OFF}`].join("\n");
  }

  const command = { name: "/memory", help: "list the saved notes", run: describe };
  const tools = settings.memory ? [saveMemory] : [];
  return { tools, command, forPrompt, saveHeld, dropHeld: () => held.clear() };
}

function checked(args: protocol.Args): Note {
  const name = args.name.replace(/\.md$/, "");
  const text = args.text.trim();
  if (!NAME.test(name))
    throw new Error("A name has up to 50 letters, digits, - or _, and no spaces.");
  if (Buffer.byteLength(text) > MAX_NOTE_BYTES) {
    throw new Error(`A note can have at most ${MAX_NOTE_BYTES} bytes. Keep only what will matter.`);
  }
  return { name, text };
}

const asFile = (text: string) => Buffer.from(text ? `${text}\n` : "");
