// Lists the website's pages, and says which Markdown file each page comes from.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DAYS, EXTRAS, ROOT } from "../../../lab/harness/course.ts";
import { DOCS } from "../paths.ts";
import type { Language } from "../words/index.ts";

export const PREFIX: Record<Language, string> = { en: "", zh: "zh/" };

const OUTSIDE_DOCS = ["README", "CONTRIBUTING"];
const LESSONS = [...DAYS.map((day) => `day${day}`), "daily"];
const EXTRA_LESSONS = [...EXTRAS, "evals"];
const REFERENCE = [
  "glossary",
  "settings",
  "providers",
  "protocol",
  "tools",
  "sandbox",
  "log",
  "guarantees",
  "kit",
  "measurements",
];

export function pageNames(): string[] {
  const files = readdirSync(DOCS).filter((file) => file.endsWith(".md"));
  return [...OUTSIDE_DOCS, ...files.map((file) => file.slice(0, -".md".length))];
}

// These are in reading order. A page that no list above names goes at the end of the reference.
export function sections() {
  const names = pageNames();
  const listed = ["index", ...OUTSIDE_DOCS, ...LESSONS, ...EXTRA_LESSONS, ...REFERENCE];
  const unlisted = names.filter((name) => !listed.includes(name));
  const existing = (list: string[]) => list.filter((name) => names.includes(name));
  return {
    lessons: existing(LESSONS),
    extras: existing(EXTRA_LESSONS),
    reference: existing([...REFERENCE, ...unlisted, "CONTRIBUTING"]),
  };
}

export function isTranslated(name: string): boolean {
  const path = join(DOCS, "zh", `${name}.md`);
  return existsSync(path) && readFileSync(path, "utf8").trim() !== "";
}

// The Chinese site shows the English file of a page that has no translation.
export function fileOf(name: string, language: Language): string {
  if (language === "zh" && isTranslated(name)) return `docs/zh/${name}.md`;
  return OUTSIDE_DOCS.includes(name) ? `${name}.md` : `docs/${name}.md`;
}

export function titleOf(name: string, language: Language): string {
  const file = fileOf(name, language);
  const heading = /^# (.+)/m.exec(readFileSync(join(ROOT, file), "utf8"));
  if (!heading) throw new Error(`${file} needs a first heading, to use as its title.`);
  return heading[1].replaceAll("`", "");
}
