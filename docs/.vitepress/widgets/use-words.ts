// Returns the widgets' text in the language of the current page.
import { useData } from "vitepress";
import type { Words } from "../words/en.ts";
import { WORDS } from "../words/index.ts";

// Changing the language opens another page, so the result need not be reactive.
export function useWords(): Words {
  return useData().localeIndex.value === "zh" ? WORDS.zh : WORDS.en;
}
