// Where the website's folders are.
import { join } from "node:path";
import { ROOT } from "../../lab/harness/course.ts";

export const DOCS = join(ROOT, "docs");
export const SITE = join(DOCS, ".vitepress");
export const GENERATED = join(SITE, "generated"); // VitePress reads its pages from this folder.
export const DIST = join(SITE, "dist");

// SITE_BASE is the sub-path that the site is served from, such as /tagloop/ on GitHub Pages.
export const BASE = `/${process.env.SITE_BASE ?? ""}/`.replace(/\/+/g, "/");
