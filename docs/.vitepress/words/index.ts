// All the text that the website adds to the Markdown pages, in each language.
import { en } from "./en.ts";
import { zh } from "./zh.ts";

export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

export const WORDS = { en, zh };
