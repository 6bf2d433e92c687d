// Turns each @path in a task into a read_file action, which then meets the usual permissions.
import { existsSync } from "node:fs";
import type { Action } from "./action.ts";
import { expand } from "./workspace.ts";

const AT_PATH = /(?<![\w@])@(?:"([^"\n]+)"|([^\s，。；：！？、]+))/g;
const PUNCTUATION = /[.,;:!?)]+$/;

export function attachments(root: string, task: string): Action[] {
  const paths = [...task.matchAll(AT_PATH)].flatMap(([, quoted, bare = quoted]) => {
    // What is not a file, such as @types/node, is just a word.
    return (
      [bare, bare.replace(PUNCTUATION, "")].find(
        (path) => path && existsSync(expand(root, path)),
      ) ?? []
    );
  });
  return [...new Set(paths)].map((path) => ({ tool: "read_file", args: { path } }));
}
