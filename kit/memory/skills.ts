// Finds the skills (SKILL.md files), and keeps their list in the system prompt within a size limit.
import { readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { showPath, type Workspace } from "../files/index.ts";
import type { Event } from "../turn/index.ts";
import { fairShare } from "./shares.ts";
import { type Notice, readUnasked } from "./unasked.ts";

// `text` is the skill's description.
type Skill = { name: string; path: string; text: string };

// This maps each folder that is searched for skills to the folder that symlinks must stay inside.
type Places = Map<string, string>;

const FOLDERS = [".agents/skills", ".claude/skills"];
const MAX_RECALLED = 10;
const IS_TRUE = /^true\b/i;
const FRONT_MATTER = /^--- *\n(.*?)\n---/s;
const BLOCK_SIGN = /^[>|][-+\d]*/; // In YAML, this says that the value is on the lines below.
const QUOTED = /^(["'])(.*)\1$/;
const ELLIPSIS = "...";
const PUNCTUATION_BYTES = 10;

// If two skills have the same name, the one that is found first is used.
export function findSkills(workspace: Workspace, places: Places, notice: Notice): Skill[] {
  const skills: Skill[] = [];
  const looked = new Set<string>(); // One folder of skills is often a link to the other.
  for (const [base, within] of places) {
    for (const path of FOLDERS.flatMap((folder) => skillFilesIn(join(base, folder)))) {
      const text = readUnasked(workspace, path, within, notice);
      if (text === undefined) continue;
      const file = workspace.locate(path);
      if (looked.has(file.real)) continue;
      looked.add(file.real);
      const front = FRONT_MATTER.exec(text)?.[1] ?? "";
      const name = fieldOf(front, "name") || basename(dirname(path));
      const rival = skills.find((skill) => skill.name === name);
      if (rival || text === "") {
        notice(`Left out ${path}: ${rival ? `${rival.path} has the same name` : "it is empty"}.`);
        continue;
      }
      // The model may read the skill's whole folder, unless SKILL.md links to another folder.
      const isOwnFolder = dirname(file.real) === workspace.locate(dirname(path)).real;
      workspace.lend(isOwnFolder ? dirname(file.real) : file.real);
      if (IS_TRUE.test(fieldOf(front, "disable-model-invocation"))) {
        notice(`The skill ${name} is not offered to the model. To use it, write @${file.shown}`);
      } else {
        skills.push({ name, path: file.shown, text: fieldOf(front, "description") });
      }
    }
  }
  return skills;
}

// Compaction may lose a skill's instructions, so the summary lists the skill files that were read.
export function skillsReadIn(events: Event[], workspace: Workspace): string[] | undefined {
  const paths = events.flatMap((event) => {
    if (event.type === "summary") return event.skills ?? [];
    return event.type === "seen" ? event.sights.map(({ path }) => path) : [];
  });
  const files = paths.filter((path) => basename(path) === "SKILL.md");
  const shown = files.map((path) => showPath(workspace.root, resolve(workspace.root, path)));
  return shown.length > 0 ? [...new Set(shown)].slice(-MAX_RECALLED) : undefined;
}

function skillFilesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => join(folder, name, "SKILL.md"));
  } catch {
    return []; // Most projects have no skills.
  }
}

// Reads one YAML value, which may be quoted, or continue over indented and blank lines.
function fieldOf(front: string, name: string): string {
  const value =
    new RegExp(`^${name}:[ \\t]*(.*(?:\\n(?:[ \\t].*)?$)*)`, "m").exec(front)?.[1] ?? "";
  return value.replace(BLOCK_SIGN, "").replace(/\s+/g, " ").trim().replace(QUOTED, "$2");
}

// When room is short, descriptions are shortened first, so that every name can stay.
export function shareOutSkills(skills: Skill[], maxBytes: number, notice: Notice): Skill[] {
  let room = maxBytes;
  const listed: Skill[] = [];
  for (const skill of skills) {
    const bytes = Buffer.byteLength(skill.name + skill.path) + PUNCTUATION_BYTES;
    if (bytes > room) break;
    room -= bytes;
    listed.push(skill);
  }
  const share = fairShare(listed, room);

  const namesOf = (some: Skill[]) => some.map(({ name }) => name).join(", ");
  const shortened = share === Infinity ? "" : " (descriptions shortened to fit the context window)";
  if (listed.length > 0) notice(`Skills: ${namesOf(listed)}${shortened}`);
  const leftOut = skills.slice(listed.length);
  if (leftOut.length > 0) notice(`Skills left out (too many for the prompt): ${namesOf(leftOut)}`);
  return listed.map((skill) => ({ ...skill, text: shorten(skill.text, share) }));
}

function shorten(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const start = Buffer.from(text).toString("utf8", 0, Math.floor(maxBytes));
  return start.replace(/\ufffd$/, "") + ELLIPSIS;
}
