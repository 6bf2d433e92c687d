// The write_file tool.
import { isUtf8 } from "node:buffer";
import { changeFile } from "../files/change.ts";
import { withLineEndsOf } from "../files/text.ts";
import type { Tool } from "../tool.ts";
import type { Workspace } from "../workspace.ts";

const BOM = "\ufeff";

export function writeFile(workspace: Workspace): Tool {
  return {
    name: "write_file",
    description: "Create a file, or replace all of it.",
    parameters: ["path", "content"],
    readOnly: false,
    run: ({ path, content }, signal) =>
      changeFile(workspace, path, (before) => inStyleOf(before, content), signal),
  };
}

function inStyleOf(before: Buffer | undefined, content: string): Buffer {
  if (before && !isUtf8(before) && /\P{ASCII}/u.test(content)) {
    throw new Error("This file is not UTF-8, and writing it would garble it. Use edit_file.");
  }
  const old = String(before ?? "");
  const bom = old.startsWith(BOM) && !content.startsWith(BOM) ? BOM : "";
  return Buffer.from(bom + withLineEndsOf(old, content));
}
