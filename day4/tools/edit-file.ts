// The edit_file tool.
import { changeFile } from "../files/change.ts";
import { replaceOnce } from "../files/replace.ts";
import type { Tool } from "../tool.ts";
import { someFiles, type Workspace } from "../workspace.ts";

export function editFile(workspace: Workspace): Tool {
  return {
    name: "edit_file",
    description: "Replace the text old, copied exactly from the file and found once, with new.",
    parameters: ["path", "old", "new"],
    readOnly: false,
    run(args, signal) {
      function edit(before?: Buffer): Buffer {
        if (!before) throw new Error(`There is no such file. ${someFiles(workspace.root)}`);
        return replaceOnce(before, args.old, args.new);
      }
      return changeFile(workspace, args.path, edit, signal);
    },
  };
}
