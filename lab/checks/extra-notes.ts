// --memory: the core checks. The edge cases are in lab/test/notes.test.ts.
import { dirname, join } from "node:path";
import { listFiles } from "../harness/course.ts";
import { action } from "../harness/tags.ts";
import type { Trial } from "../harness/trial.ts";
import { ERROR, has, lacks, newCore, same } from "./check.ts";
import { read } from "./day3.ts";

const SECTION = '"Read the code"';
const SAVING = ["--memory", "--yes"];

export const saveNote = (name: string, text: string) => action("save_memory", { name, text });

// Returns the path of every Markdown file in the user's home folder, which contains the workspace.
export function notePaths(t: Trial): string[] {
  const names = listFiles(t.home).filter((name) => name.endsWith(".md"));
  return names.map((name) => join(t.home, name));
}

export async function nextPrompt(t: Trial, flags = ["--memory"]): Promise<string> {
  return (await t.print(["Hi."], flags)).requests[0].messages[0].content;
}

export const notes = [
  newCore(
    SECTION,
    "saves a note outside the project",
    "With `--memory`, the system prompt names the tool `save_memory`, which takes `name` and `text`. With `--yes`, the tool writes the text to a file called `NAME.md`, in a folder under `~/.tagloop`. The same name replaces the note, and empty text removes it.",
    async (t) => {
      has(await nextPrompt(t), "save_memory");
      await t.act([saveNote("tests", "OLD"), saveNote("tests", "NEW")], SAVING);
      const [path = ""] = notePaths(t);
      has(path, /\/\.tagloop\/.*tests\.md$/);
      same(
        "the text of each note",
        notePaths(t).map((path) => t.read(path).trim()),
        ["NEW"],
      );
      await t.act([saveNote("tests", "")], SAVING);
      same("the notes that are left", notePaths(t), []);
    },
  ),
  newCore(
    SECTION,
    "lists the notes in the next session's prompt",
    "In the next run with `--memory`, the system prompt contains the full path of the notes' folder, and each note's name and first line. It does not contain the other lines, but `read_file` can read the note without approval. The system prompt of the run that saved the note does not change.",
    async (t) => {
      const { requests } = await t.print([saveNote("style", "FIRST\nSECOND"), "Done."], SAVING);
      lacks(requests[1].messages[0].content, "FIRST");
      const [path = "(no note)"] = notePaths(t);
      const prompt = await nextPrompt(t);
      has(prompt, "FIRST", "style", dirname(path));
      lacks(prompt, "SECOND");
      has((await t.act([read(path)], ["--memory"]))[0], "SECOND");
    },
  ),
  newCore(
    SECTION,
    "asks before it saves a note",
    "With no `--yes` and no terminal, `save_memory` saves nothing, and its observation is an error. A name such as `../x` is an error too, even with `--yes`.",
    async (t) => {
      has((await t.act([saveNote("a", "text")], ["--memory"]))[0], ERROR);
      has((await t.act([saveNote("../x", "text")], SAVING))[0], ERROR);
      same("the notes", notePaths(t), []);
    },
  ),
];
