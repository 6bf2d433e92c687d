// Kept only so that copies of the released days still run. Today's days call none of this.
import type { Action } from "../protocol/index.ts";
import { filesNamedIn } from "./attach.ts";

export function attachments({ root }: { root: string }, task: string): Action[] {
  const paths = filesNamedIn(task, root);
  return paths.map((path) => ({ tool: "read_file", body: JSON.stringify({ path }) }));
}
