// Resolves a path through its symlinks, and explains to the model why a file cannot be read.
import fs from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isInside, isSecret, type Place } from "../guard/index.ts";
import { codeOf } from "../protocol/index.ts";
import { statOf } from "./identity.ts";
import { listFiles } from "./list.ts";
import { expectEditable, expectText } from "./text.ts";

export type File = Place & { root: string };

const LISTED_FILES = 40;
const WORD_IN_COMMAND = /[^\s;&|()<>'"=]+/g;
const MAX_WORDS = 40;
const HOME = /^~(?=\/|$)/;
const NOT_PLAIN_ASCII = /[^!-~]/gu;

// Tools check and use the real path, because a symlink in the workspace can point outside it.
// `lentFolders` are outside the workspace, but the model may read them.
export function locate(root: string, named: string, lentFolders: string[] = []): File {
  const real = followLinks(fullPath(root, named));
  if (named.endsWith("\n") && !statOf(real)) throw new Error("That path ends in a line break.");
  let where: Place["where"] = "outside";
  if (isInside(root, real)) where = "inside";
  else if (lentFolders.some((folder) => isInside(folder, real))) where = "lent";
  return { root, named, real, shown: showPath(root, real), where };
}

export function fullPath(root: string, named: string): string {
  return resolve(root, named.replace(HOME, homedir));
}

// Returns the first words of a command, any of which may be a path.
export function wordsIn(command: string): string[] {
  return (command.match(WORD_IN_COMMAND) ?? []).slice(0, MAX_WORDS);
}

export function showPath(root: string, real: string): string {
  return isInside(root, real) ? relative(root, real) || "." : real;
}

// Pass `whole` for a file that will be edited. It is then loaded in full, so it must not be huge.
export function expectReadable(file: File, { whole = false } = {}): void {
  const stats = fs.statSync(file.real, { throwIfNoEntry: false });
  if (!stats) throw noSuchFile(file);
  if (stats.isDirectory()) throw new Error(`That is a folder. ${someFiles(file.root, file.real)}`);
  if (whole) expectEditable(file.real);
  else expectText(file.real);
}

// A model that guessed a name will guess again, unless it is shown the real ones.
export function noSuchFile(file: File): Error {
  const advice = describeLookAlike(file) ?? someFiles(file.root, file.root);
  return new Error(`There is no such file. ${advice}`);
}

function someFiles(root: string, folder: string): string {
  const names = listFiles(root, folder, LISTED_FILES + 1).names.filter((name) => !isSecret(name));
  if (names.length > LISTED_FILES) return "search can list the files.";
  const shown = names.map((name) => showPath(root, join(folder, name)));
  return `The files are: ${shown.join(", ") || "(none)"}`;
}

// Finds a file whose name only looks like the missing one, such as "a–b" (en dash) for "a-b".
function describeLookAlike({ root, real }: File): string | undefined {
  let missing = real;
  while (!fs.existsSync(dirname(missing))) missing = dirname(missing);
  const wanted = basename(missing);
  const twin = fs.readdirSync(dirname(missing)).find((name) => looksOf(name) === looksOf(wanted));
  if (!twin || twin === wanted) return undefined;
  const path = showPath(root, join(dirname(missing), twin));
  return `"${path}" looks like it, but is spelt ${spell(twin)} where you wrote ${spell(wanted)}.`;
}

function looksOf(name: string): string {
  const plain = name.normalize("NFKC").toLowerCase();
  const visible = plain.replace(/[\s\p{Cf}]/gu, "");
  return visible.replace(/[‘’]/g, "'").replace(/\p{Dash}/gu, "-");
}

function spell(name: string): string {
  return name.replace(NOT_PLAIN_ASCII, (character) => `<${codeOf(character)}>`);
}

// This is realpath, except that the file need not exist yet, and neither need a link's target.
function followLinks(path: string): string {
  try {
    return fs.realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  }
  const file = join(followLinks(dirname(path)), basename(path));
  const isLink = fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(dirname(file), fs.readlinkSync(file))) : file;
}
