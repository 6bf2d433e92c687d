// Finds the skills, and bounds their index. A skill's body costs nothing until the model reads it.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Workspace } from "../files/index.ts";
import { fairShare } from "./shares.ts";
import { type Notice, readUnasked } from "./unasked.ts";

// `text` is its description.
type Skill = { name: string; path: string; text: string };

// This maps each folder under which skills are looked for to the one that their links must stay in.
type Places = Map<string, string>;

const FRONT_MATTER = /^--- *\n(.*?)\n---/s;
const BLOCK_SIGN = /^[>|][-+\d]*/; // In YAML, this says that the value is on the lines below.
const QUOTED = /^(["'])(.*)\1$/;
const ELLIPSIS = "...";
const PUNCTUATION_BYTES = 10;

// Of two skills with one name, the one from the earlier place is used.
export function findSkills(workspace: Workspace, places: Places, notice: Notice): Skill[] {
  const skills: Skill[] = [];
  for (const [base, within] of places) {
    const folder = join(base, ".agents/skills");
    for (const entry of namesIn(folder)) {
      const path = join(folder, entry, "SKILL.md");
      const text = readUnasked(workspace, path, within, notice);
      if (text === undefined) continue;
      const front = FRONT_MATTER.exec(text)?.[1] ?? "";
      const name = fieldOf(front, "name") || entry;
      const file = workspace.locate(path);
      const rival = skills.find((skill) => skill.name === name);
      if (rival || text === "") {
        notice(`Left out ${path}: ${rival ? `${rival.path} has the same name` : "it is empty"}.`);
        continue;
      }
      skills.push({ name, path: file.shown, text: fieldOf(front, "description") });
      // Only a folder that holds nothing but this skill may be opened for reading.
      const isOwnFolder = dirname(file.real) === workspace.locate(dirname(path)).real;
      workspace.lend(isOwnFolder ? dirname(file.real) : file.real);
    }
  }
  return skills;
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return []; // Most projects have no skills.
  }
}

// A YAML value, which may be quoted, or run on over indented and blank lines.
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
  const shortened = share === Infinity ? "" : " (descriptions shortened to fit the window)";
  if (listed.length > 0) notice(`Skills: ${namesOf(listed)}${shortened}`);
  const leftOut = skills.slice(listed.length);
  if (leftOut.length > 0)
    notice(`Skills left out, for lack of room in the window: ${namesOf(leftOut)}`);
  return listed.map((skill) => ({ ...skill, text: shorten(skill.text, share) }));
}

function shorten(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const start = Buffer.from(text).toString("utf8", 0, Math.floor(maxBytes));
  return start.replace(/\ufffd$/, "") + ELLIPSIS;
}
