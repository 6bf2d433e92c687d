// What the model is told of the project: where it is, its rules, and an index of its skills.
import { homedir } from "node:os";
import { findRepository, type Workspace, walk } from "../files/index.ts";
import { type Action, OBSERVATION_BYTES, showInvisible, type Tool } from "../protocol/index.ts";
import type { Event, Listener } from "../turn/index.ts";
import { foldersDown, foldersTouchedBy, readRules, shareOutRules } from "./rules.ts";
import { findSkills, indexOf } from "./skills.ts";
import { BYTES_PER_TOKEN } from "./tokens.ts";

type Settings = { home: string; contextWindow: number };

// The rules and the index are in every request, so they must leave room for the work.
const RULES_SHARE = 1 / 6;
const MAX_RULES_BYTES = 2 * OBSERVATION_BYTES;
const MAX_LISTED_FILES = 20;
const MAX_LIST_BYTES = 300;

export function readProject(workspace: Workspace, settings: Settings, show: Listener) {
  const { home, contextWindow } = settings;
  const { root } = workspace;
  const top = findRepository(root) ?? root;
  const maxBytes = Math.min(MAX_RULES_BYTES, contextWindow * BYTES_PER_TOKEN * RULES_SHARE);
  const notice = (text: string) => show({ type: "notice", text });

  const rules = readRules(workspace, home, "/", notice);
  for (const folder of foldersDown(top, root))
    rules.push(...readRules(workspace, folder, top, notice));
  if (rules.length > 0) notice(`Rules: ${rules.map(({ path }) => path).join(", ")}`);
  const places = new Map([[root, top]]).set(top, top).set(homedir(), "/");
  const skills = indexOf(findSkills(workspace, places, notice), maxBytes / 2, notice);

  const whereWeAre = `Workspace: ${root}\nSystem: ${process.platform}\nDate: ${new Date().toDateString()}`;
  const rulesTexts = shareOutRules(rules, maxBytes, notice);
  const sections = [whereWeAre + filesIfFew(root), ...rulesTexts, skills];

  // Gives the rules of the deeper folders that an action touches, unless the view holds them already.
  function rulesFor(action: Action, view: Event[], tools: Tool[] = []): Event[] {
    const found = foldersTouchedBy(action, tools, workspace).flatMap((folder) => {
      return readRules(workspace, folder, top, () => {});
    });
    const isTold = (path: string) =>
      view.some((event) => event.type === "rules" && event.path === path);
    const fresh = found.filter(({ path }) => !isTold(path));
    const texts = shareOutRules(fresh, maxBytes, notice);
    return fresh.map(({ path }, i) => ({ type: "rules", path, text: texts[i] }));
  }

  return { description: sections.filter(Boolean).join("\n\n"), rulesFor };
}

// A small model makes up file names unless it is shown the real ones.
// This walk stops early, whereas git would list the whole of a large repository first.
function filesIfFew(root: string): string {
  const { names } = walk(root, root, MAX_LISTED_FILES + 1);
  const list = names.sort().join(", ");
  const isShort = names.length <= MAX_LISTED_FILES && Buffer.byteLength(list) <= MAX_LIST_BYTES;
  return list && isShort ? `\nFiles: ${showInvisible(list).replaceAll("\n", " ")}` : "";
}
