// VitePress's settings. The pages that it reads are made by commands/generate.ts.
import { join } from "node:path";
import { type DefaultTheme, defineConfig } from "vitepress";
import { drawDiagrams } from "./markdown/diagrams.ts";
import { CODE_THEMES, shadeDiffs, showTitles } from "./markdown/fences.ts";
import { keepTextAsText, slugify } from "./markdown/github.ts";
import { PREFIX, sections, titleOf } from "./pages/catalogue.ts";
import { BASE, GENERATED, SITE } from "./paths.ts";
import { search } from "./search.ts";
import { type Language, WORDS } from "./words/index.ts";

function locale(language: Language) {
  const { site, theme, compare } = WORDS[language];
  const { lessons, extras, reference } = sections();
  const link = (name: string, text: string) => ({ text, link: `/${PREFIX[language]}${name}` });
  const page = (name: string) => link(name, titleOf(name, language));
  const themeConfig: DefaultTheme.Config = {
    ...theme,
    nav: [
      link(lessons[0], site.lessons),
      link("compare", compare.title),
      link(reference[0], site.reference),
    ],
    sidebar: [
      { text: site.lessons, items: [link("README", site.overview), ...lessons.map(page)] },
      { text: site.extras, items: extras.map(page) },
      { text: site.reference, items: [link("compare", compare.title), ...reference.map(page)] },
    ],
  };
  return { label: site.language, lang: site.lang, description: site.description, themeConfig };
}

export default defineConfig({
  title: "tagloop",
  base: BASE,
  srcDir: GENERATED,
  metaChunk: true,
  head: [["link", { rel: "icon", href: `${BASE}logo.svg` }]],
  locales: { root: locale("en"), zh: locale("zh") },
  themeConfig: { logo: { src: "/logo.svg", alt: "" }, search },
  markdown: {
    theme: CODE_THEMES,
    codeTransformers: [shadeDiffs],
    anchor: { slugify },
    attrs: { disable: true }, // This plugin would remove text such as {"a": 1} from a sentence.
    config: (md) => md.use(showTitles).use(drawDiagrams).use(keepTextAsText),
  },
  vite: {
    esbuild: { jsx: "automatic", jsxImportSource: "vue" },
    optimizeDeps: { include: ["vue/jsx-dev-runtime"] },
    resolve: {
      alias: {
        "#widgets": join(SITE, "widgets"),
        "#demos": join(GENERATED, "demos"),
        "#day2": join(GENERATED, "day2.js"),
      },
    },
  },
});
