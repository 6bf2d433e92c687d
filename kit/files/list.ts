// Lists the files below a folder, with git inside a repository and with `walk` elsewhere.
import { ignoredAmong, isIgnored, listIgnored, listWithGit } from "./git.ts";
import { walk } from "./walk.ts";

// `names` are relative to the folder. `leftOut` is a function, because asking git takes time.
export type Listing = { names: string[]; leftOut: () => string[] };

const MAX_WALKED_FILES = 500_000;

export function listFiles(root: string, folder: string, maxFiles = MAX_WALKED_FILES): Listing {
  // A caller that names an ignored folder wants its files, so we do not use git's list. We test a
  // made-up file name, which detects both `logs/` and `logs/*` in .gitignore.
  const isNamedToBeSeen = folder !== root && ignoredAmong(folder, ["any-file"]).size > 0;
  const files = isNamedToBeSeen ? undefined : listWithGit(folder);
  if (files && (files.length > 0 || !isIgnored(folder))) {
    return { names: files.sort(), leftOut: () => listIgnored(folder) };
  }
  const { names, ignored, unread } = walk(root, folder, maxFiles);
  return { names: names.sort(), leftOut: () => [...ignored, ...unread] };
}
