// Collects the project's part of the system prompt: the workspace, the rules and the skills.
import { homedir } from "node:os";
import { findRepository, git, type Workspace, walk } from "../files/index.ts";
import { type Action, BYTES_PER_TOKEN, showInvisible, type Tool } from "../protocol/index.ts";
import type { Event, Listener } from "../turn/index.ts";
import {
  foldersDown,
  foldersTouchedBy,
  MAX_RULES_BYTES,
  type Rules,
  readRules,
  shareOutRules,
  withoutRepeats,
} from "./rules.ts";
import { findSkills, shareOutSkills } from "./skills.ts";

type Settings = { home: string; contextWindow: number };

// The rules and the list of skills are in every request, so they must leave room for the task.
const RULES_SHARE = 1 / 6;
const SKILLS_HEADING =
  "Skills. If one fits the task, read its file first. Its paths start at its folder:";
const MAX_LISTED_FILES = 20;
const MAX_LIST_BYTES = 300;

export function readProject(workspace: Workspace, settings: Settings, show: Listener) {
  const { home, contextWindow } = settings;
  const { root } = workspace;
  const top = findRepository(root) ?? root;
  const maxBytes = Math.min(MAX_RULES_BYTES, contextWindow * BYTES_PER_TOKEN * RULES_SHARE);
  const notice = (text: string) => show({ type: "notice", text });

  const all = readRules(workspace, home, "/", notice);
  for (const path of foldersDown(top, root)) all.push(...readRules(workspace, path, top, notice));
  const found = withoutRepeats(all);
  if (found.length > 0) notice(`Rules: ${found.map(({ path }) => path).join(", ")}`);
  const rules = shareOutRules(found, maxBytes, notice);
  const places = new Map([[root, top]]).set(top, top).set(homedir(), "/");
  const skills = shareOutSkills(findSkills(workspace, places, notice), maxBytes / 2, notice);
  const today = new Date().toDateString();
  const basics = `Workspace: ${root}\nSystem: ${process.platform}\nDate: ${today}`;
  const whereWeAre = basics + branchOf(root) + filesIfFew(root);

  // Returns the rules of the subfolders that an action touches, unless they are already in context.
  function rulesFor(action: Action, view: Event[], tools: Tool[] = []): Event[] {
    const folders = foldersTouchedBy(action, tools, workspace);
    if (folders.length === 0) return [];
    const told = view.flatMap((event) => (event.type === "rules" ? event.path : []));
    told.push(...rules.map(({ path }) => path));
    const deeper = folders.flatMap((folder) => readRules(workspace, folder, top, () => {}));
    const untold = withoutRepeats(deeper).filter(({ path }) => !told.includes(path));
    const fresh = shareOutRules(untold, maxBytes, notice);
    return fresh.map((rules) => ({ type: "rules", path: rules.path, text: withHeading(rules) }));
  }

  // `description` is only for copies of earlier releases, in which the kit writes this text.
  const index = skills.map(({ name, path, text }) => `\n- ${name} (${path}): ${text}`).join("");
  const sections = [whereWeAre, ...rules.map(withHeading), index && SKILLS_HEADING + index];
  const description = sections.filter(Boolean).join("\n\n");

  return { whereWeAre, rules, skills, rulesFor, description };
}

function withHeading({ path, text }: Rules): string {
  return `Rules from ${path}:\n${text}`;
}

// The system prompt never changes during a run, so this is the branch at its start.
function branchOf(root: string): string {
  const { status, stdout } = git(root, ["branch", "--show-current"]);
  const name = showInvisible(stdout.toString().trim()) || "none (detached HEAD)";
  return status === 0 ? `\nGit branch at the start: ${name}` : "";
}

// A small model makes up file names unless it is shown the real ones.
// This walk stops early, whereas git would list the whole of a large repository first.
function filesIfFew(root: string): string {
  const { names } = walk(root, root, MAX_LISTED_FILES + 1);
  const list = names.sort().join(", ");
  const isShort = names.length <= MAX_LISTED_FILES && Buffer.byteLength(list) <= MAX_LIST_BYTES;
  return list && isShort ? `\nFiles: ${showInvisible(list).replaceAll("\n", " ")}` : "";
}
