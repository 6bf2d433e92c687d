// The git tool: five fixed views of the repository. It needs no approval, because it only reads.
import { join, relative } from "node:path";
import { findRepository, isIgnored, readWithGit, type Workspace } from "../files/index.ts";
import { isInside, isSecret, ratePath } from "../guard/index.ts";
import { Refusal, type Tool } from "../protocol/index.ts";
import { nameSome } from "../turn/index.ts";

type Git = (...args: string[]) => Promise<string>;

const MAX_COMMITS = 30;
const OLDER = `[These are the newest ${MAX_COMMITS}. For older ones, give the last id as revision.]`;
const NO_CHANGES =
  "(no changes)\nThis does not cover untracked files, or edits inside a submodule.";
const RENAME = /R\d+\0([^\0]+)\0([^\0]+)\0/g; // git prints "R100", the old name and the new name.
const RANGE = /(\.{2,3})/; // This matches the dots in main..HEAD and in main...HEAD.

// These options stop git from running a diff program, or from looking inside a submodule.
const NO_PROGRAMS = ["--no-ext-diff", "--no-textconv", "--submodule=short"];
const PATCH = [...NO_PROGRAMS, "--ignore-submodules=dirty", "--no-color", "--relative"];
const COMMITS = ["--no-show-signature", "--no-color", "--date=short"];
const NAMES = ["--name-only", "-z", "--no-renames", "--no-relative"];

// biome-ignore format: the table has one row a line.
const VIEWS: Record<string, string[]> = {
  status: ["status", "--short", "--branch", "--ignore-submodules=dirty"],
  diff: ["diff", ...PATCH],
  log: ["log", ...COMMITS, `-${MAX_COMMITS}`, "--format=%h %ad %an%d: %s"],
  show: ["show", ...COMMITS, ...PATCH, "--sparse", "--format=medium", "--diff-merges=first-parent"],
  blame: ["blame", "--no-textconv", "--no-ignore-revs-file", "--date=short"],
};

// Returns a list with the tool in it, or an empty list if git does not track the workspace.
export function gitTool(workspace: Workspace): Tool[] {
  const top = findRepository(workspace.root);
  if (!top || !isInside(top, workspace.root)) return [];
  if (top !== workspace.root && isIgnored(workspace.root)) return [];
  const tool: Tool = {
    name: "git",
    description: "Read-only. VIEW: status, diff, log, show or blame. Optional: revision, path.",
    example: '<action tool="git"><view>VIEW</view></action>',
    parameters: ["view", "revision?", "path?"],
    kinds: { view: "word", revision: "word", path: "file" },
    readOnly: true,
    async run({ view, revision, path }, signal) {
      if (!Object.hasOwn(VIEWS, view)) {
        const views = Object.keys(VIEWS).join(", ");
        throw new Refusal(`view must be one of: ${views}. For other git commands, use bash.`);
      }
      if (view === "status" && revision) throw new Refusal("status takes no revision. Use diff.");
      if (view === "blame" && !path) throw new Refusal("blame needs a path.");
      const git: Git = (...args) => readWithGit(workspace.root, args, signal);
      const name = pathInside(workspace, path || ".");
      const commits = revision ? [await idsOf(revision, git)] : await defaultFor(view, git);
      const command = [...VIEWS[view], ...commits];
      if (view === "blame") return git(...command, "--", name);

      // Any path, even ".", makes git leave out empty commits and most merges.
      const paths = join(workspace.root, name) === top ? [] : [`:(literal)${name}`];
      if (view === "log") return withNoteOnOlder(await git(...command, "--", ...paths));
      const renamed = await renamedSecrets(view, commits, git);
      const names = await namesIn(view, commits, paths, git);
      const secrets = names.filter((name) => isSecret(name) || renamed.includes(name));
      const text = await git(...command, "--", ...paths, ...secrets.map(excluding));
      if (secrets.length === 0) return text || NO_CHANGES;
      return `${text}[Left out (may hold secrets): ${nameSome([...new Set(secrets)])}]`;
    },
  };
  return [tool];
}

function pathInside(workspace: Workspace, path: string): string {
  const file = workspace.locate(path);
  const { level, why = "it is outside the workspace" } = ratePath(file, "Read");
  if (level !== "free" || file.where !== "inside") {
    throw new Refusal(`The git tool cannot show ${file.shown}: ${why}.`);
  }
  return relative(workspace.root, file.real) || ".";
}

// We give git only the ids of commits. "--output=x" would be an option, and "HEAD:.env" is a file.
async function idsOf(revision: string, git: Git): Promise<string> {
  async function idOf(name: string): Promise<string> {
    const verify = (text: string) => git("rev-parse", "--verify", "--end-of-options", text);
    const object = await verify(name || "HEAD");
    return (await verify(`${object.trim()}^{commit}`)).trim();
  }
  try {
    const [from, dots, to] = revision.split(RANGE);
    return dots ? (await idOf(from)) + dots + (await idOf(to)) : await idOf(from);
  } catch {
    const examples = "such as HEAD~2, main or main..HEAD. A file goes in path";
    throw new Refusal(`"${revision}" is not a commit or a range of commits, ${examples}.`);
  }
}

// A plain `git diff` would hide staged changes. A new repository has no HEAD, only the empty tree.
async function defaultFor(view: string, git: Git): Promise<string[]> {
  if (view !== "diff") return [];
  const emptyTree = () => git("hash-object", "-t", "tree", "/dev/null");
  return [(await idsOf("HEAD", git).catch(emptyTree)).trim()];
}

// Returns the files that a view would show, relative to the top of the repository.
async function namesIn(view: string, commits: string[], paths: string[], git: Git) {
  const options = view === "status" ? ["--porcelain", "-z", "--no-renames"] : NAMES;
  const noMessage = view === "show" ? ["--format="] : [];
  const listed = await git(...VIEWS[view], ...options, ...noMessage, ...commits, "--", ...paths);
  const lines = listed.split("\0").filter((line) => !line.startsWith("## "));
  return view === "status" ? lines.map((line) => line.slice("XY ".length)) : listed.split("\0");
}

// After `git mv .env old.txt`, the diff of old.txt shows the secret. So this returns both names.
async function renamedSecrets(view: string, commits: string[], git: Git): Promise<string[]> {
  if (view === "status") return [];
  const options = ["--name-status", "-z", "--no-relative", "--find-renames", "--diff-filter=R"];
  const listed = await git(...VIEWS[view], ...options, "--format=", ...commits, "--");
  const pairs = [...listed.matchAll(RENAME)].map(([, from, to]) => [from, to]);
  return pairs.filter((pair) => pair.some(isSecret)).flat();
}

// A byte that is not UTF-8 reaches us as U+FFFD, so a wildcard has to stand in for it.
function excluding(name: string): string {
  return `:(top,exclude)${name.replace(/[*?[\\]/g, "\\$&").replaceAll("\uFFFD", "*")}`;
}

function withNoteOnOlder(log: string): string {
  if (log === "") return "(no commits)";
  return log.split("\n").length > MAX_COMMITS ? log + OLDER : log;
}
