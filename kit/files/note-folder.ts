// Reads and writes the folder of saved notes (--memory). Several sessions can use it at once.
import { hash } from "node:crypto";
import fs from "node:fs";
import { basename, join } from "node:path";
import { withLock } from "../settings/index.ts";
import { statOf } from "./identity.ts";
import type { Workspace } from "./workspace.ts";
import { replaceFile } from "./write.ts";

export type Note = { name: string; text: string };

export function openNoteFolder(home: string, workspace: Workspace) {
  // Two projects can have the same name, so a hash of the whole path is added. "v1" is the layout.
  const { root } = workspace;
  const own = `${basename(root).slice(0, 40)}-${hash("sha256", root).slice(0, 8)}`;
  const path = workspace.locate(join(home, "notes-v1", own)).real;
  const pathOf = (name: string) => join(path, `${name}.md`);
  // A symlink is not a note, because it could bring a secret file into the system prompt.
  const isNote = (name: string) => fs.lstatSync(pathOf(name), { throwIfNoEntry: false })?.isFile();
  const read = (name: string) => (isNote(name) ? fs.readFileSync(pathOf(name), "utf8").trim() : "");

  // Returns the notes, with the newest first.
  function list(): Note[] {
    const files = statOf(path)?.isDirectory() ? fs.readdirSync(path) : [];
    const names = files.filter((file) => file.endsWith(".md")).map((file) => basename(file, ".md"));
    const timeOf = (name: string) => Number(statOf(pathOf(name))?.mtimeMs);
    names.sort((a, b) => timeOf(b) - timeOf(a));
    return names.map((name) => ({ name, text: read(name) })).filter(({ text }) => text !== "");
  }

  // `known` is the text that this session last saw. If somebody else has changed the note since
  // then, their version is kept under a new name, and that name is returned.
  async function write({ name, text }: Note, known: string): Promise<string | undefined> {
    let keptAs: string | undefined;
    await withLock(join(home, "locks"), "notes", () => {
      fs.mkdirSync(path, { recursive: true, mode: 0o700 });
      if (!["", known, text].includes(read(name))) {
        let number = 2;
        while (fs.existsSync(pathOf(`${name}-${number}`))) number++;
        keptAs = `${name}-${number}`;
        fs.copyFileSync(pathOf(name), pathOf(keptAs));
      }
      if (text === "") fs.rmSync(pathOf(name), { force: true });
      else replaceFile(pathOf(name), (temporary) => fs.writeFileSync(temporary, `${text}\n`));
    });
    return keptAs;
  }

  return { path, pathOf, read, list, write };
}
