// Asks git for the files that it does not ignore, and for the state of its index, refs and stash.
import { gitInBackground, LIST_FILES, nameIn } from "../git.ts";

export const STASH = "stash";
export const INDEX = "index";

const LIST_REFS = ["for-each-ref", "--format=%(HEAD) %(refname) %(objectname)"];

// `state` maps names such as "refs/heads/main" and "stash" to their current values.
export async function askGit(top: string) {
  const ask = (...args: string[]) => gitInBackground(top, args);
  const [files, refs = ""] = await Promise.all([ask(...LIST_FILES), ask(...LIST_REFS)]);
  if (files === undefined) throw new Error("git cannot list the repository");
  const firstTracked = files.search(/(?<=^|\0)[^?]/);
  const staged = firstTracked < 0 ? "" : files.slice(firstTracked);

  const state = new Map([[INDEX, staged]]);
  for (const [, mark, name, id] of refs.matchAll(/^(.) (\S+) (\w+)$/gm)) {
    if (mark === "*") state.set("HEAD", name);
    if (name === "refs/stash") state.set(STASH, (await ask("rev-list", "-g", name)) ?? id);
    else state.set(name, id);
  }
  if (!state.has("HEAD")) state.set("HEAD", (await ask("rev-parse", "HEAD")) ?? "");
  return { listFiles: () => files.split("\0").slice(0, -1).map(nameIn), state };
}

export function trackedNames(state: Map<string, string>): Set<string> {
  return new Set(state.get(INDEX)?.split("\0").map(nameIn));
}
