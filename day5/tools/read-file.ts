// The read_file tool. It adds no line numbers, so the model can quote what it read in an edit.
import { statSync } from "node:fs";
import { OBSERVATION_BYTES } from "../clip.ts";
import { readFromLine } from "../files/page.ts";
import { count, type Tool } from "../tool.ts";
import { permitRead, someFiles, type Workspace } from "../workspace.ts";

const PAGE_BYTES = OBSERVATION_BYTES - 400; // leaves room for the notes

export function readFile(workspace: Workspace): Tool {
  return {
    name: "read_file",
    description: "Read a text file, or limit lines of it from line offset.",
    parameters: ["path", "offset?", "limit?"],
    readOnly: true,
    async run(args, signal) {
      const offset = count(args, "offset") ?? 1;
      const limit = count(args, "limit");
      const path = await permitRead(workspace, args.path, signal);
      if (statSync(path).isDirectory()) {
        throw new Error(`That is a folder. ${someFiles(workspace.root, path)}`);
      }
      const bytes = await readFromLine(path, offset, signal);
      if (bytes.length === 0 && offset > 1) throw new Error(`The file has no line ${offset}.`);
      if (bytes.length === 0) return "(empty file)";

      // Measured once decoded, because a byte that is not UTF-8 becomes three.
      const rest = Buffer.from(bytes.toString().replace(/^\ufeff/, ""));
      const fits = rest.length <= PAGE_BYTES ? rest.length : rest.lastIndexOf("\n", PAGE_BYTES) + 1;
      const head = new TextDecoder().decode(rest.subarray(0, fits || PAGE_BYTES), { stream: true });
      const lines = head.split(/(?<=\n)/, limit);
      let page = lines.join("");
      const isAll = Buffer.byteLength(page) === rest.length;
      if (page.includes("\ufffd")) page += "\n[Each \ufffd stands for bytes that are not UTF-8.]";
      if (!fits && !isAll) page += `\n[Line ${offset} is cut here. bash can show the rest of it.]`;
      return isAll ? page : `${page}\n[There is more: go on with offset ${offset + lines.length}.]`;
    },
  };
}
