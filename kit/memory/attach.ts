// Turns the files that a task names into read_file actions, which then meet the usual permissions.
import { readFileSync, type Stats, statSync } from "node:fs";
import { basename } from "node:path";
import { expectReadable, type File, listFiles, locate } from "../files/index.ts";
import { ratePath } from "../guard/index.ts";
import type { Action } from "../protocol/index.ts";
import { importedPaths } from "./imports.ts";

// `task` is set if the run has only one, as under -p.
type Settings = { root: string; task?: string; verify?: string };

const NAMED_FILES_BYTES = 6000; // This is for all the files together that are named with no @.
const MAX_NAMED_FILES = 4;
const MAX_TEST_FILES = 3; // Among more, we cannot tell which one the task is about.
const MAX_TEST_BYTES = 100_000;
const MAX_WORDS = 500;
const MAX_WALKED_FILES = 2000;

// This matches @src/a.js and @"a b.txt" with what follows, but not the @ of an e-mail address.
const AT_PATH = /(?<![\w@])@(?=(?:"(?<quoted>[^"\n]+)"|(?<rest>\S.{0,255})))/g;
const INSIDE_WORD = /^[\w/-][\w/-]$/;
const ONLY_PUNCTUATION = /^\p{P}*(\s|$)/u;
// Chinese has no spaces, so a word is tried whole, and so is each run of ASCII in it.
const WORDS = [/[\p{L}\p{M}\p{N}_./-]+/gu, /(?<![\p{sc=Latin}\w./-])[\w./-]+(?!\p{sc=Latin})/gu];
const TEST_FILE = /(^|[/._-])(tests?|spec)[/._-]/;
const FILE_NAME = /^[^/]+\.[a-z]\w*$/i;

// `task` must be the person's own words: piped data could name any file.
export function attachments(settings: Settings, task: string): Action[] {
  const { root, verify } = settings;
  const marked = markedPaths(root, task);
  let paths = [...marked, ...smallFiles(root, namedPaths(root, task), marked)];
  if (paths.length === 0 && settings.task && verify) {
    paths = smallFiles(root, codeUnderTest(root, verify), []);
  }
  return paths.map((path) => ({ tool: "read_file", body: JSON.stringify({ path }) }));
}

// What is not a file, such as @types/node, is just a word.
function markedPaths(root: string, task: string): string[] {
  const paths = new Set<string>();
  for (const match of task.matchAll(AT_PATH)) {
    const { quoted, rest } = match.groups ?? {};
    const path = quoted ?? longestPath(root, rest);
    if (path && statOf(root, path)) paths.add(path);
  }
  return [...paths];
}

// Nothing marks the end of the path in "@a.txt:1" or "@a.txt然后", so the disk decides.
function longestPath(root: string, text: string): string | undefined {
  for (let end = text.length; end > 0; end--) {
    if (INSIDE_WORD.test(text.slice(end - 1, end + 1))) continue;
    const path = text.slice(0, end);
    const stats = statOf(root, path);
    if (!stats) continue;
    if (!stats.isDirectory() || ONLY_PUNCTUATION.test(text.slice(end))) return path;
  }
}

// A small model that is told of a file tends to guess at its text rather than read it.
function smallFiles(root: string, named: string[], marked: string[]): string[] {
  const taken = new Set(marked.map((path) => locate(root, path).real));
  const paths: string[] = [];
  let bytesLeft = NAMED_FILES_BYTES;
  const queue = [...named];
  for (const path of queue) {
    if (paths.length === MAX_NAMED_FILES) break;
    const file = freeTextFile(root, path, bytesLeft);
    if (!file || taken.has(file.real)) continue;
    taken.add(file.real);
    paths.push(path);
    bytesLeft -= file.bytes;
    // Shown only a test, the model guesses at the code under test in the same way.
    const isUnderTest = !named.includes(path);
    if (TEST_FILE.test(path) || isUnderTest) {
      queue.push(...importedPaths(path, readFileSync(file.real, "utf8")));
    }
  }
  return paths;
}

// The tests themselves are left out, since a small model that sees one tends to change it.
function codeUnderTest(root: string, verify: string): string[] {
  const isTest = (path: string) => TEST_FILE.test(path) && statOf(root, path)?.isFile();
  let tests = namedPaths(root, verify).filter(isTest);
  if (tests.length === 0) tests = listIfSmall(root).filter(isTest);
  if (tests.length > MAX_TEST_FILES) return [];
  return tests.flatMap((path) => {
    const file = freeTextFile(root, path, MAX_TEST_BYTES);
    const imported = file ? importedPaths(path, readFileSync(file.real, "utf8")) : [];
    return imported.filter((path) => !isTest(path));
  });
}

// Gives the file if it is text, is no larger than `maxBytes`, and can be read without asking.
function freeTextFile(root: string, path: string, maxBytes: number) {
  const stats = statOf(root, path);
  if (!stats?.isFile() || stats.size > maxBytes) return undefined;
  const file = locate(root, path);
  const isFree = file.where === "inside" && ratePath(file, "Read").level === "free";
  return isFree && isText(file) ? { real: file.real, bytes: stats.size } : undefined;
}

// "stats.js" means src/stats.js if no other file has that name.
function namedPaths(root: string, task: string): string[] {
  const found = WORDS.flatMap((pattern) => task.match(pattern) ?? []);
  const words = new Set(found.slice(0, MAX_WORDS).map((word) => word.replace(/\.{1,3}$/, "")));
  let workspace: string[] | undefined;
  return [...words].map((word) => {
    if (!FILE_NAME.test(word) || statOf(root, word)) return word;
    workspace ??= listIfSmall(root);
    const namesakes = workspace.filter((path) => basename(path) === word);
    return namesakes.length === 1 ? namesakes[0] : word;
  });
}

function listIfSmall(root: string): string[] {
  const { names } = listFiles(root, root, MAX_WALKED_FILES + 1);
  return names.length > MAX_WALKED_FILES ? [] : names;
}

// Any text may be tried as a path here, and much of it is too long to be one.
function statOf(root: string, path: string): Stats | undefined {
  try {
    return statSync(locate(root, path).real);
  } catch {
    return undefined;
  }
}

function isText(file: File): boolean {
  try {
    expectReadable(file);
    return true;
  } catch {
    return false;
  }
}
