// Makes the Markdown that VitePress reads, from the Markdown that is written for GitHub.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DAYS, ROOT } from "../../../lab/harness/course.ts";
import { LANGUAGES, type Language, WORDS } from "../words/index.ts";
import { fileOf, isTranslated, PREFIX, pageNames } from "./catalogue.ts";
import { rewriteLinks } from "./links.ts";
import { describeSource, sourcePageOf } from "./source.ts";
import { placeWidgets } from "./widgets.ts";

// This matches "[中文](zh/day1.md)" at the start of a line. The website has its own language menu.
const LANGUAGE_LINK = /^\[(中文|English)\]\(\S+\)( · )?/m;
const FIRST_HEADING = /^# .*\n/m;

// Returns each page's text, under its path in the generated folder.
export function makePages(): Record<string, string> {
  const pages: Record<string, string> = {};
  const sources = new Set<string>();

  function add(page: string, markdown: string, file: string, language: Language): void {
    const rewritten = rewriteLinks(markdown, { file, language });
    pages[PREFIX[language] + page] = rewritten.text;
    for (const path of rewritten.sources) sources.add(path);
  }

  for (const language of LANGUAGES) {
    for (const name of pageNames()) {
      add(`${name}.md`, readPage(name, language), fileOf(name, language), language);
    }
    pages[`${PREFIX[language]}compare.md`] = comparePage(language);
  }
  // A folder's page links to its files, so this set grows while the loop runs.
  for (const path of sources) {
    for (const language of LANGUAGES) add(sourcePageOf(path), describeSource(path), ".", language);
  }
  return pages;
}

function readPage(name: string, language: Language): string {
  let text = readFileSync(join(ROOT, fileOf(name, language)), "utf8").replace(LANGUAGE_LINK, "");
  if (language === "zh" && !isTranslated(name)) {
    text = text.replace(FIRST_HEADING, `$&\n> ${WORDS.zh.site.untranslated}\n`);
  }
  return placeWidgets(text);
}

function comparePage(language: Language): string {
  const { title, introduction } = WORDS[language].compare;
  return `---
aside: false
pageClass: wide-page
---

# ${title}

${introduction}

<Compare :days="[${DAYS}]" />

<script setup>
import Compare from "#widgets/compare.tsx";
</script>
`;
}
