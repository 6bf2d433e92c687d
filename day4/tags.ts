// Reads the <action> and <final> tags that the model writes, and writes our <observation> tags.
import type { Action, Args, Observation } from "../kit/protocol/index.ts";
import * as protocol from "../kit/protocol/index.ts";
import type { Reply } from "../kit/wire/index.ts";

const ACTION = /<action tool="(.*?)">(.*?)<\/action>/gs;
const FINAL = /<final>(.*)<\/final>/s;
const CHILD = /<(\w+)>\n?(.*?)<\/\1>/gs;

// A reply with no actions is the answer.
export function parse(reply: Reply): { actions: Action[]; answer: string } {
  if (reply.problem) return { actions: [], answer: "" };

  const final = FINAL.exec(reply.text);
  if (final) return { actions: [], answer: final[1].trim() };

  const actions: Action[] = [];
  for (const [, tool, body] of reply.text.matchAll(ACTION)) {
    actions.push({ tool, body });
  }
  return { actions, answer: reply.text.trim() };
}

// Models often escape code wrongly in JSON, so an argument can be a tag: <path>a.txt</path>.
export function readArgs(body: string): Args {
  if (body.startsWith("{")) return JSON.parse(body);
  const args: Args = {};
  for (const [, name, value] of body.matchAll(CHILD)) args[name] = value;
  return args;
}

export function formatObservation({ tool, status, text }: Observation): string {
  const tag = protocol.unusedTag("observation", text);
  const error = status === "ok" ? "" : ' status="error"';
  const lineEnd = text.endsWith("\n") ? "" : "\n";
  return `<${tag} tool="${tool}"${error}>\n${text}${lineEnd}</${tag}>`;
}
