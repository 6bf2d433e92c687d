// Works out the net change to the files from a list of events. The last line on the screen, --json
// and the --show page all use this code, so they cannot disagree.
import type { Changed, Event, FileChange } from "./events.ts";

export type ChangeList = ReturnType<typeof keepChangeList>;

export type ChangeFacts = {
  changedFiles: string[];
  notCovered?: string; // This says which changes may be missing from `changedFiles`, and why.
  changedByOthers?: string[]; // The user or a background process changed these between commands.
  gitChanged?: string[]; // This contains "HEAD" or "stash", if they have changed.
  rolledBack?: { files: string[]; copies?: string }[];
  leftBehind?: string[]; // This is what the rollbacks did not undo.
};

// This maps each path to the changes that lead from its first version to its current one.
type Chains = Map<string, FileChange[]>;

const STOPPED = "what the last action changed, since the program stopped while it ran";

export function keepChangeList() {
  const files: Chains = new Map();
  const byOthers: Chains = new Map();
  const git: Chains = new Map();
  const rollbacks: Changed[] = [];
  let notCovered: string | undefined;
  let isWatching = false;

  function add(event: Event): void {
    if (event.type === "watch") isWatching = true;
    if (event.type === "observation" || event.type === "end") isWatching = false;
    if (event.type !== "changed") return;
    isWatching = false;
    notCovered = event.notCovered ?? notCovered;
    if (event.by === "rollback") rollbacks.push(event);
    for (const change of event.git ?? []) extendChain(git, change);
    for (const change of event.files) {
      // Somebody else's edit counts only in a file that the agent has changed too.
      const isOurs = event.by !== "others" || files.has(change.path);
      extendChain(isOurs ? files : byOthers, change);
    }
  }

  function facts(): ChangeFacts {
    const found: ChangeFacts = { changedFiles: [...files.keys()] };
    found.notCovered = isWatching ? STOPPED : notCovered;
    const others = [...byOthers.keys()].filter((path) => !files.has(path));
    if (others.length > 0) found.changedByOthers = others;
    if (git.size > 0) found.gitChanged = [...git.keys()];
    if (rollbacks.length === 0) return found;
    const rolledBack = rollbacks.map(({ files, copies }) => {
      return { files: files.map(({ path }) => path), copies };
    });
    return { ...found, rolledBack, leftBehind: rollbacks[rollbacks.length - 1].left };
  }

  return { add, facts, files };
}

// When a file returns to an earlier version, the changes in between cancel out.
function extendChain(chains: Chains, change: FileChange): void {
  const chain = chains.get(change.path) ?? [];
  goBackTo(chain, change.before);
  chain.push(change);
  goBackTo(chain, change.after);
  if (chain.length > 0) chains.set(change.path, chain);
  else chains.delete(change.path);
}

function goBackTo(chain: FileChange[], version?: string): void {
  const index = chain.findIndex(({ before }) => before === version);
  if (index >= 0) chain.length = index;
}
