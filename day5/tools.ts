// The list of tools. A tool is a function, plus the text that tells the model how to call it.
import { openImages } from "../extras/images.ts";
import { mcpTools } from "../extras/mcp.ts";
import { openNotes } from "../extras/notes.ts";
import { delegate } from "../extras/subagents.ts";
import type { Tool } from "../kit/protocol/index.ts";
import { gitTool, search, webFetch } from "../kit/tools/index.ts";
import { bash } from "./bash.ts";
import { editFile, readFile, writeFile } from "./files.ts";
import { changes, remember, session } from "./log.ts";
import { permit } from "./permit.ts";
import { settings, terminal, workspace } from "./setup.ts";
import { todo } from "./todo.ts";

const getTime: Tool = {
  name: "get_time",
  description: "The date and time now. timezone is optional.",
  example: '<action tool="get_time"><timezone>Asia/Tokyo</timezone></action>',
  parameters: ["timezone?"], // A "?" marks an optional parameter.
  kinds: { timezone: "word" }, // The kit trims the spaces around a "word".
  readOnly: true,
  run(args) {
    const timeZone = args.timezone || undefined;
    try {
      return new Date().toLocaleString("en-GB", { dateStyle: "full", timeStyle: "long", timeZone });
    } catch {
      throw new Error(`"${timeZone}" is no time zone. Give an IANA name such as Asia/Tokyo.`);
    }
  },
};

export const images = openImages(settings, { workspace, permit, remember });
export const notes = openNotes(settings, { workspace, session, permit, remember });

export const tools = [
  images.addTo(readFile),
  search(workspace, permit),
  writeFile,
  editFile,
  bash,
  webFetch(permit, settings),
  getTime,
  todo,
  ...gitTool(workspace), // The model gets this tool only inside a git repository.
  ...(await mcpTools(settings, { permit, changes, images }, terminal.show)),
  ...(settings.subagents ? [delegate(settings, remember)] : []),
  ...notes.tools,
];
