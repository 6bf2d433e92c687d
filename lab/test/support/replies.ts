// Reads a reply as the program does: through the kit's `tidy`, and then a day's own expressions.
import { parse, readArgs } from "../../../day3/tags.ts";
import { checkArgs, noSuchTool, tidy } from "../../../kit/protocol/index.ts";

// biome-ignore format: related kinds share a line.
const KINDS = {
  path: "file", offset: "firstLine", limit: "word", command: "shell", timeout: "seconds",
  content: "text", old: "text", new: "text", pattern: "text",
};

export function toolOf(name, parameters, kinds = KINDS) {
  return { name, parameters, kinds, description: "", example: `<action tool="${name}"></action>` };
}

export function readReply(text, tools, cut = false) {
  const reply = tidy({ text, cut }, tools);
  const { actions, answer } = parse(reply);
  return { ...reply, answer, actions: actions.map((action) => readAction(action, tools)) };
}

// An action that would be refused has a `refusal`, and may have no `args`.
function readAction({ tool: name, body }, tools) {
  const action = { tool: name };
  try {
    const tool = tools.find((tool) => tool.name === name);
    if (!tool) throw noSuchTool(tools);
    checkArgs(tool, body);
  } catch (error) {
    action.refusal = error.message;
  }
  try {
    action.args = readArgs(body);
  } catch {
    // The JSON is broken, and the refusal says so.
  }
  return action;
}
