// Turns the links that work on GitHub into links that work on the website.
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { ROOT } from "../../../lab/harness/course.ts";
import type { Language } from "../words/index.ts";
import { fileOf, isTranslated, PREFIX, pageNames } from "./catalogue.ts";
import { isPublic, sourcePageOf } from "./source.ts";

// `file` is the Markdown file's path in the repository.
export type Place = { file: string; language: Language };

// This matches a fenced code block, or `inline code`. A link inside code is only text.
export const CODE = /^ *(?<fence>`{3,}).*\n[\s\S]*?^ *\k<fence>$|(?<ticks>`+)[^\n]*?\k<ticks>/gm;
// This matches the "day2.md#the-idea" in [text](day2.md#the-idea).
const TARGET = /(?<=\]\()[^()\s]+(?=\))/g;
const CODE_OR_TARGET = new RegExp(`${CODE.source}|${TARGET.source}`, "gm");
const NOT_A_PATH = /^(\w+:|#|\s*`)/; // These are https://…, #anchor and code.
export const IMAGE = /\.(svg|png|jpe?g|gif|webp)$/;

// `sources` are the source files and folders that the text links to. Each of them needs a page.
export function rewriteLinks(markdown: string, { file, language }: Place) {
  const sources: string[] = [];

  function addressOf(path: string): string {
    if (IMAGE.test(path)) {
      if (posix.dirname(path) !== "docs") throw new Error(`Move the image ${path} to docs/.`);
      return `/images/${posix.basename(path)}`;
    }
    const page = pageOf(path, language);
    if (page) return `/${page}`;
    sources.push(path);
    return `/${PREFIX[language]}${sourcePageOf(path)}`;
  }

  const text = markdown.replace(CODE_OR_TARGET, (target) => {
    if (NOT_A_PATH.test(target)) return target;
    const [relativePath, anchor] = target.split("#");
    const path = posix.join(posix.dirname(file), decodeURI(relativePath)).replace(/\/$/, "");
    if (!existsSync(join(ROOT, path)) || !isPublic(path)) {
      throw new Error(`${file} has a dead link: ${target}`);
    }
    return anchor ? `${addressOf(path)}#${anchor}` : addressOf(path);
  });
  return { text, sources };
}

function pageOf(path: string, readersLanguage: Language): string | undefined {
  const name = posix.basename(path, ".md");
  if (!pageNames().includes(name)) return undefined;
  if (path === `docs/zh/${name}.md`) return `${PREFIX.zh}${name}.md`;
  if (path !== fileOf(name, "en")) return undefined;
  // A page with no translation is the same on both sites, so the reader need not change sites.
  return isTranslated(name) ? `${name}.md` : `${PREFIX[readersLanguage]}${name}.md`;
}
