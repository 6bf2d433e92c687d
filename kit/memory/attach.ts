// Finds the files that a task names, so that they can be read before the first step.
import { basename } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import {
  expectReadable,
  type File,
  fullPath,
  isImageFile,
  listFiles,
  locate,
  statOf,
} from "../files/index.ts";
import { ratePath } from "../guard/index.ts";

const NAMED_FILES_BYTES = 6000; // This is the total for files that are named without an @.
const MAX_NAMED_FILES = 4;
const MAX_WORDS = 500;
const MAX_WALKED_FILES = 2000;

// This matches @src/a.js and @"a b.txt" with what follows, but not the @ of an e-mail address.
const AT_PATH = /(?<![\w@])@(?=(?:"(?<quoted>[^"\n]+)"|(?<rest>\S.{0,255})))/g;
// This matches the place before /a.png, ~/a.png or '/a b.png', but not the slash in src/a.png.
const DRAGGED = /(?<![\w@./~:'"-])(?=['"]?~?\/)/g;
const FILE_URL = /file:\/\/\/[^\s'"]+/g;
const INSIDE_WORD = /^[\w/-][\w/-]$/;
const ONLY_PUNCTUATION = /^\p{P}*(\s|$)/u;
// Chinese has no spaces, so we try each whole word, and also each run of ASCII inside a word.
const WORDS = [/[\p{L}\p{M}\p{N}_./-]+/gu, /(?<![\p{sc=Latin}\w./-])[\w./-]+(?!\p{sc=Latin})/gu];
const LOOKS_LIKE_PATH = /[./]|^[A-Z]\w*file$|^[A-Z]{4,}$/; // It also matches Makefile and README.
const FILE_NAME = /^[^/]+\.[a-z]\w*$/i;

// `task` must contain only what the user typed, because untrusted piped data could name any file.
export function filesNamedIn(task: string, root: string): string[] {
  const marked = markedPaths(root, task);
  return [...marked, ...smallFiles(root, namedPaths(root, task), marked)];
}

// A terminal writes a dragged file as an absolute path with no @. If it is an image, we attach it.
export function filesAndImagesIn(task: string, root: string): string[] {
  const dragged = markedPaths(root, task.replace(FILE_URL, pathOfUrl).replace(DRAGGED, "@"));
  const images = dragged.filter((path) => isImageFile(fullPath(root, path)));
  return [...new Set([...filesNamedIn(task, root), ...images])];
}

function pathOfUrl(url: string): string {
  return ` "${percentDecode(url.slice("file://".length))}"`;
}

// An @word that does not exist on disk, such as @types/node, is ignored.
function markedPaths(root: string, task: string): string[] {
  const paths = new Set<string>();
  for (const match of task.matchAll(AT_PATH)) {
    const { quoted, rest } = match.groups ?? {};
    // When you drag a file into a terminal, it writes my\ notes.txt or 'my notes.txt'.
    const path = quoted ?? longestPath(root, unescaped(rest)) ?? longestPath(root, rest);
    if (path && statOf(fullPath(root, path))) paths.add(path);
  }
  return [...paths];
}

// Inside single quotes, a terminal writes an apostrophe as '\''.
function unescaped(text: string): string {
  return text.replace(/^'((?:'\\''|[^'])+)'|\\(.)/g, "$1$2").replaceAll("'\\''", "'");
}

// Nothing marks the end of the path in "@a.txt:1" or "@a.txt然后", so we use the longest that exists.
function longestPath(root: string, text: string): string | undefined {
  for (let end = text.length; end > 0; end--) {
    if (INSIDE_WORD.test(text.slice(end - 1, end + 1))) continue;
    const path = text.slice(0, end);
    const stats = statOf(fullPath(root, path));
    if (!stats) continue;
    if (!stats.isDirectory() || ONLY_PUNCTUATION.test(text.slice(end))) return path;
  }
}

// Small files are attached even without an @, because a small model tends to guess their contents.
function smallFiles(root: string, named: string[], marked: string[]): string[] {
  const taken = new Set(marked.map((path) => locate(root, path).real));
  const paths: string[] = [];
  let bytesLeft = NAMED_FILES_BYTES;
  for (const path of named) {
    const stats = statOf(fullPath(root, path));
    if (!stats?.isFile() || stats.size > bytesLeft) continue;
    const file = locate(root, path);
    const isFree = file.where === "inside" && ratePath(file, "Read").level === "free";
    if (!isFree || taken.has(file.real) || !isText(file)) continue;
    taken.add(file.real);
    paths.push(path);
    bytesLeft -= stats.size;
  }
  return paths.slice(0, MAX_NAMED_FILES);
}

// "stats.js" means src/stats.js if no other file has that name.
function namedPaths(root: string, task: string): string[] {
  const found = WORDS.flatMap((pattern) => task.match(pattern) ?? []);
  const words = new Set(found.slice(0, MAX_WORDS).map((word) => word.replace(/\.{1,3}$/, "")));
  let workspace: string[] | undefined;
  const paths = [...words].filter((word) => LOOKS_LIKE_PATH.test(word));
  return paths.map((word) => {
    if (!FILE_NAME.test(word) || statOf(fullPath(root, word))) return word;
    workspace ??= listIfSmall(root);
    const namesakes = workspace.filter((path) => basename(path) === word);
    return namesakes.length === 1 ? namesakes[0] : word;
  });
}

function listIfSmall(root: string): string[] {
  const { names } = listFiles(root, root, MAX_WALKED_FILES + 1);
  return names.length > MAX_WALKED_FILES ? [] : names;
}

function isText(file: File): boolean {
  try {
    expectReadable(file);
    return true;
  } catch {
    return false;
  }
}
