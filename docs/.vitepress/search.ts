// Sets up VitePress's local search so that it also finds Chinese words.
import type { DefaultTheme } from "vitepress";
import { searchWords } from "./words/zh.ts";

// Chinese has no spaces between words, so we index every two neighbouring characters: 上下文
// becomes 上下 and 下文. VitePress sends this function's source to the browser, so it must not use
// anything outside itself.
function tokenize(text: string): string[] {
  const pieces = text.match(/\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu) ?? [];
  return pieces.flatMap((piece) => {
    if (!/^\p{Script=Han}{2}/u.test(piece)) return piece;
    const characters = [...piece];
    return characters.slice(1).map((character, i) => characters[i] + character);
  });
}

export const search: DefaultTheme.Config["search"] = {
  provider: "local",
  options: {
    detailedView: true,
    miniSearch: { options: { tokenize }, searchOptions: { combineWith: "AND" } },
    locales: { zh: { translations: searchWords } },
  },
};
