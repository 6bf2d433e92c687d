// The three file tools: read_file, write_file and edit_file.
import fs from "node:fs";
import * as files from "../kit/files/index.ts";
import * as guard from "../kit/guard/index.ts";
import type { Tool } from "../kit/protocol/index.ts";
import { permit } from "./permit.ts";
import { terminal, workspace } from "./setup.ts";

// We add no line numbers, so the model can copy the text exactly when it edits the file.
export const readFile: Tool = {
  name: "read_file",
  description: "Read a text file, up to 16 kB or a limit. Optional: offset, limit, in lines.",
  example: '<action tool="read_file"><path>PATH</path></action>',
  parameters: ["path", "offset?", "limit?"],
  kinds: { path: "file", offset: "firstLine", limit: "count" },
  readOnly: true,
  async run(args, signal) {
    const range = { offset: Number(args.offset || 1), limit: Number(args.limit) || undefined };
    const file = workspace.locate(args.path);
    await permit(guard.ratePath(file, "Read"), signal);
    files.expectReadable(file);
    return workspace.onePage(file, fs.createReadStream(file.real, { signal }), range);
  },
};

export const writeFile: Tool = {
  name: "write_file",
  description: "Create a file, or replace all of it.",
  example: '<action tool="write_file"><path>PATH</path><content>TEXT</content></action>',
  parameters: ["path", "content"],
  kinds: { path: "file", content: "text" },
  failsCleanly: true,
  async run(args, signal) {
    const file = workspace.locate(args.path);
    const before = fs.existsSync(file.real) ? await load(file, signal) : undefined;
    // This throws if the model has not read the file that it wants to replace.
    const after = workspace.checkRewrite(file, before, args.content);
    return save({ file, before, after, replacesAll: true }, signal);
  },
};

export const editFile: Tool = {
  name: "edit_file",
  description: "Replace OLD, copied exactly from the file, with NEW. Optional: all, as true.",
  example: '<action tool="edit_file"><path>PATH</path><old>OLD</old><new>NEW</new></action>',
  parameters: ["path", "old", "new", "all?"],
  kinds: { path: "file", old: "text", new: "text", all: "word" },
  failsCleanly: true,
  async run(args, signal) {
    const file = workspace.locate(args.path);
    const before = await load(file, signal);
    let edit = { old: Buffer.from(args.old), fresh: Buffer.from(args.new), note: "" };
    edit = files.tidyEdit(edit, before, args.all); // This corrects line endings and indentation.
    return (await save({ file, before, after: replaceOnce(before, edit) }, signal)) + edit.note;
  },
};

// If the old text is missing or appears twice, we would have to guess where to edit. So we refuse.
function replaceOnce(before: Buffer, { old, fresh, note }: files.Edit): Buffer {
  const start = before.indexOf(old);
  if (start < 0) throw new Error(`old is not in the file. ${note}`);
  if (before.includes(old, start + 1)) throw new Error(`old matches more than once. ${note}`);
  return Buffer.concat([before.subarray(0, start), fresh, before.subarray(start + old.length)]);
}

// A failed edit shows the model some lines of the file. So an edit needs permission to read too.
async function load(file: files.File, signal: AbortSignal): Promise<Buffer> {
  await permit(guard.ratePath(file, "Read"), signal);
  files.expectReadable(file, { whole: true });
  return fs.readFileSync(file.real);
}

async function save(change: files.Change, signal: AbortSignal): Promise<string> {
  const { file, before, after } = change;
  if (before?.equals(after)) return `${file.shown} already holds that text. Nothing changed.`;
  const diff = files.checkedDiff(change);
  await permit({ ...guard.ratePath(file, "Write"), detail: diff.text }, signal);
  workspace.allOrNothing({ ...change, diff }, (temporary) => fs.writeFileSync(temporary, after));
  terminal.show({ type: "edited", diff: diff.text });
  const verb = before ? "Changed" : "Created";
  return `${verb} ${file.shown}. Lines: +${diff.added} -${diff.removed}.`;
}
