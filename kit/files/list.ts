// Lists the files below a folder: git's own list inside a repository, and a walk elsewhere.
import { ignoredAmong, isIgnored, listIgnored, listWithGit } from "./git.ts";
import { walk } from "./walk.ts";

// `names` start from the folder. `leftOut` is a function, because asking git takes time.
export type Listing = { names: string[]; leftOut: () => string[] };

const MAX_WALKED_FILES = 500_000;

export function listFiles(root: string, folder: string, maxFiles = MAX_WALKED_FILES): Listing {
  // Whoever names a folder whose files git ignores wants to see into it. We ask about a name that no
  // rule would single out, so both `logs/` and `logs/*` count.
  const isNamedToBeSeen = folder !== root && ignoredAmong(folder, ["any-file"]).size > 0;
  const files = isNamedToBeSeen ? undefined : listWithGit(folder);
  if (files && (files.length > 0 || !isIgnored(folder))) {
    return { names: files.map(({ name }) => name).sort(), leftOut: () => listIgnored(folder) };
  }
  const { names, ignored, unread } = walk(root, folder, maxFiles);
  return { names: names.sort(), leftOut: () => [...ignored, ...unread] };
}
