// The list of tools. A tool is a function, plus the text that tells the model how to call it.
import type { Tool } from "../kit/protocol/index.ts";
import { search, webFetch } from "../kit/tools/index.ts";
import { bash } from "./bash.ts";
import { editFile, readFile, writeFile } from "./files.ts";
import { permit } from "./permit.ts";
import { settings, workspace } from "./setup.ts";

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

export const tools = [
  readFile,
  search(workspace, permit),
  writeFile,
  editFile,
  bash,
  webFetch(permit, settings),
  getTime,
];
